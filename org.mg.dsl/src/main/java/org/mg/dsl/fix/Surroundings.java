package org.mg.dsl.fix;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Binary;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** What the refactorings ask about the text around a place. */
record Surroundings(Analysis analysis, Span place) {
    /** The innermost. */
    Optional<Stmt> statement() {
        return analysis.statementsAt(place.start()).reversed().stream().findFirst();
    }

    /** The expressions that hold the place, the outermost first. */
    List<Expr> expressions() {
        return statement().stream()
                .flatMap(Nodes::expressions)
                .filter(expression -> expression.span().contains(place))
                .toList();
    }

    /** Whether the place is a whole expression, as the first operands of a chain are too. */
    boolean isExpression() {
        return Each.any(
                expressions(),
                found -> found.span().equals(place)
                        || (found instanceof Expr.Chain chain
                                && Each.any(
                                        Binary.all(chain), step -> step.span().equals(place))));
    }

    /** Whether {@code grad} differentiates by it. That means a binding, so no equal value can take its place. */
    boolean isDifferentiatedBy() {
        return Each.only(Expr.Call.class, expressions().stream())
                .filter(Surroundings::differentiates)
                .flatMap(call -> call.arguments().stream().skip(1))
                .anyMatch(argument -> argument.span().contains(place));
    }

    static boolean differentiates(Expr.Call call) {
        return Set.of("grad", "jacobian").contains(call.callee().text());
    }

    /** That of the place's first line. */
    String indentation() {
        String line = analysis.file().line(place.line() - 1);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    /** A name that the file does not have yet. */
    String freshName(String stem) {
        return Stream.iterate(1, n -> n + 1)
                .map(n -> n == 1 ? stem : stem + n)
                .filter(name -> !Pattern.compile("\\b" + name + "\\b")
                        .matcher(analysis.file().text())
                        .find())
                .findFirst()
                .orElseThrow();
    }

    /** Puts a def above the top-level statement, where it sees all the defs and numbers that the place does. */
    Edit defAbove(String text) {
        Span lines = DocComments.linesWith(
                analysis.statementsAt(place.start()).getFirst().span());
        return Edit.before(
                lines, (text + "\n\n").replaceAll("\r?\n", analysis.file().lineBreak()));
    }

    /** A parameter for the value at the place, with its type if it is a tensor or a record of one known shape. */
    String parameter(String name) {
        return name
                + analysis.value(place)
                        .filter(value ->
                                !value.tensors().isEmpty() && !value.describe().contains("text["))
                        .filter(_ -> analysis.defAt(place.start())
                                .filter(Stmt.Def::isGeneric)
                                .isEmpty())
                        .map(value -> ": " + value.describe())
                        .orElse("");
    }
}
