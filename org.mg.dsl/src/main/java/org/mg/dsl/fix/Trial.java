package org.mg.dsl.fix;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Interruption;

/**
 * What the checker says of a file with some edits.
 *
 * @param before the file as it is
 */
record Trial(Analysis before, List<Edit> edits, Analysis after) {
    private static final Set<Problem> SHAPES = EnumSet.of(
            Problem.ELEMENTWISE_SHAPES,
            Problem.MATMUL_SHAPES,
            Problem.ARGUMENT_SHAPE,
            Problem.DECLARED_SHAPE,
            Problem.BUILTIN_SHAPES);

    private static final Set<Problem> UNKNOWN =
            EnumSet.of(Problem.SYNTAX, Problem.UNKNOWN_NAME, Problem.UNKNOWN_FUNCTION, Problem.UNKNOWN_FIELD);

    static Trial of(Analysis before, List<Edit> edits) {
        Interruption.check();
        return new Trial(before, edits, before.with(edits));
    }

    /** Whether the diagnostic is gone, with no new error where it was. The fix's edits are among those tried. */
    boolean resolves(Diagnostic diagnostic, Fix fix) {
        Span statement = statementAround(diagnostic.span());
        // While a name is unknown, or a line does not parse, nothing is said about the shapes there.
        boolean uncovers = UNKNOWN.contains(diagnostic.problem());
        Set<Problem> tolerated = uncovers ? SHAPES : Set.of();
        return switch (fix.kind()) {
            case STRICTER -> harmsNoEditedStatement(fix, tolerated);
            case SPELLING -> {
                int passed = Edit.moved(diagnostic.span().end(), edits);
                yield Stream.concat(
                                Span.startingIn(after.syntaxErrors(), Diagnostic::span, moved(statement)).stream(),
                                like(diagnostic, after, moved(statement)))
                        .noneMatch(left -> left.span().start() < passed);
            }
            case SAFE, GUESS, STUB ->
                like(diagnostic, after, moved(statement)).count()
                                < like(diagnostic, before, statement).count()
                        && addsNoError(statement, tolerated)
                        && failedImports(after) <= failedImports(before)
                        && harmsNoEditedStatement(fix, tolerated);
        };
    }

    /** A call that only gains an argument is left out: its caller may need the same fix next. */
    boolean harmsNoEditedStatement(Fix fix, Set<Problem> tolerated) {
        return fix.edits().stream()
                .filter(edit -> edit.span().length() > 0 && !edit.text().isEmpty())
                .allMatch(edit -> addsNoError(statementAround(edit.span()), tolerated));
    }

    boolean addsNoDiagnostic() {
        return errorsLeft() <= before.errors().size()
                && after.diagnostics().size() <= before.diagnostics().size();
    }

    /** The fewer, the likelier that the fix is what was meant. */
    int errorsLeft() {
        return after.errors().size();
    }

    int warningsLeft() {
        return after.diagnostics().size() - errorsLeft();
    }

    private boolean addsNoError(Span statement, Set<Problem> tolerated) {
        Multiset<String> known = HashMultiset.create(
                in(before, statement).map(Diagnostic::message).toList());
        return in(after, moved(statement))
                .filter(found -> found.isError() && !tolerated.contains(found.problem()))
                .allMatch(error -> known.remove(error.message()));
    }

    /** A failed import hides every unknown function. */
    private static long failedImports(Analysis file) {
        return file.diagnostics().stream()
                .filter(error -> error.problem() == Problem.IMPORT)
                .count();
    }

    private static Stream<Diagnostic> like(Diagnostic diagnostic, Analysis file, Span range) {
        return in(file, range).filter(other -> other.problem() == diagnostic.problem());
    }

    private static Stream<Diagnostic> in(Analysis file, Span range) {
        return Span.startingIn(file.diagnostics(), Diagnostic::span, range).stream();
    }

    private Span statementAround(Span span) {
        return before.statementsAt(span.start()).reversed().stream()
                .map(Stmt::span)
                .findFirst()
                .orElse(span)
                .lines();
    }

    private Span moved(Span lines) {
        return new Span(after.file(), Edit.moved(lines.start(), edits), Edit.moved(lines.end(), edits));
    }
}
