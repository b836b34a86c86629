package org.mg.dsl.fix;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Interruption;

/**
 * A fix, and what the checker says of the file with it.
 *
 * @param before the file as it is
 */
record Trial(Analysis before, Fix fix, Analysis after) {
    static Trial of(Analysis before, Fix fix) {
        Interruption.check();
        return new Trial(before, fix, before.with(fix.edits()));
    }

    /** Whether the diagnostic is gone, with no new error where it was. */
    boolean resolves(Diagnostic diagnostic) {
        Span statement = statementAround(diagnostic.span());
        return switch (fix.kind()) {
            case STRICTER -> harmsNoEditedStatement();
            case SPELLING ->
                in(after, moved(statement))
                        .noneMatch(left -> left.problem() == diagnostic.problem()
                                && left.span().start()
                                        <= Edit.moved(diagnostic.span().end(), fix.edits()));
            case SAFE, GUESS ->
                count(after, moved(statement), diagnostic) < count(before, statement, diagnostic)
                        && addsNoError(statement)
                        && failedImports(after) <= failedImports(before)
                        && harmsNoEditedStatement();
        };
    }

    /** A call that only gains an argument is left out: its caller may need the same fix next. */
    boolean harmsNoEditedStatement() {
        return fix.edits().stream()
                .filter(edit -> edit.span().length() > 0 && !edit.text().isEmpty())
                .allMatch(edit -> addsNoError(statementAround(edit.span())));
    }

    /** The fewer, the likelier that the fix is what was meant. */
    int errorsLeft() {
        return after.program().errors().size();
    }

    int warningsLeft() {
        return after.program().diagnostics().size() - errorsLeft();
    }

    private boolean addsNoError(Span statement) {
        Multiset<String> known = HashMultiset.create(errors(before, statement));
        return errors(after, moved(statement)).stream().allMatch(known::remove);
    }

    /** A failed import hides every unknown function. */
    private static long failedImports(Analysis file) {
        return file.program().errors().stream()
                .filter(error -> error.problem() == Problem.IMPORT)
                .count();
    }

    private static List<String> errors(Analysis file, Span range) {
        return in(file, range)
                .filter(Diagnostic::isError)
                .map(Diagnostic::message)
                .toList();
    }

    private static long count(Analysis file, Span range, Diagnostic like) {
        return in(file, range)
                .filter(other -> other.problem() == like.problem())
                .count();
    }

    private static Stream<Diagnostic> in(Analysis file, Span range) {
        return Span.startingIn(file.program().diagnostics(), Diagnostic::span, range).stream();
    }

    private Span statementAround(Span span) {
        return before.statementsAt(span.start()).reversed().stream()
                .map(Stmt::span)
                .findFirst()
                .orElse(span)
                .lines();
    }

    private Span moved(Span lines) {
        return new Span(after.file(), Edit.moved(lines.start(), fix.edits()), Edit.moved(lines.end(), fix.edits()));
    }
}
