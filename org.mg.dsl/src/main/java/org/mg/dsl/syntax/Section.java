package org.mg.dsl.syntax;

import java.util.List;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;

/**
 * Some top-level statements in a row, which an edit elsewhere leaves as they are. Their spans point into the text that
 * they were parsed from, which may be an older version of the file, or only a piece of one. {@link Sections} says where
 * they stand now. Equal only to itself, so that what is known about it can be kept.
 */
public final class Section {
    private final Span extent;
    private final List<Stmt> statements;
    private final List<Diagnostic> errors;

    private Section(Span extent, List<Stmt> statements, List<Diagnostic> errors) {
        this.extent = extent;
        this.statements = List.copyOf(statements);
        this.errors = List.copyOf(errors);
    }

    public static Section whole(SyntaxTree tree) {
        return new Section(new Span(tree.file(), 0, tree.file().text().length()), tree.statements(), tree.errors());
    }

    /** Its text, with the comments and the blank lines after the last statement. */
    public Span extent() {
        return extent;
    }

    public List<Stmt> statements() {
        return statements;
    }

    /** The syntax errors. */
    public List<Diagnostic> errors() {
        return errors;
    }

    /** The part between two offsets, at each of which a statement starts or the section ends. */
    public Section between(int start, int end) {
        if (start == extent.start() && end == extent.end()) {
            return this;
        }
        Span part = new Span(extent.file(), start, end);
        return new Section(
                part,
                Span.startingIn(statements, Stmt::span, part),
                errors.stream()
                        .filter(error ->
                                error.span().start() >= start && (error.span().start() < end || end == extent.end()))
                        .toList());
    }
}
