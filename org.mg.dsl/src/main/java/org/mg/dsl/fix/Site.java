package org.mg.dsl.fix;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.query.Visible;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Binary;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** A diagnostic, in the file that has it. */
record Site(Analysis analysis, Diagnostic diagnostic) {
    Span span() {
        return diagnostic.span();
    }

    /** The innermost statement around the diagnostic. */
    Optional<Stmt> statement() {
        return analysis.statementsAt(span().start()).reversed().stream().findFirst();
    }

    Optional<Stmt.Def> def() {
        return analysis.defAt(span().start());
    }

    Stream<Expr> expressions() {
        return statement().stream().flatMap(Nodes::expressions);
    }

    Optional<Expr> expression(Span span) {
        return expressions()
                .filter(expression -> expression.span().equals(span))
                .findFirst();
    }

    /** The operation that is at fault, if it is written with an operator. */
    Optional<Binary> binary() {
        return Each.only(Expr.Chain.class, expressions())
                .flatMap(chain -> Binary.all(chain).stream())
                .filter(binary -> binary.span().equals(span()))
                .findFirst();
    }

    /** The call that is at fault, or one of whose arguments is. */
    Optional<Expr.Call> call() {
        return Each.only(Expr.Call.class, expressions())
                .filter(call ->
                        Each.any(call.arguments(), argument -> argument.span().equals(span())))
                .filter(_ ->
                        diagnostic.problem() == Problem.ARGUMENT_SHAPE || diagnostic.problem() == Problem.WRONG_KIND)
                .findFirst()
                .or(() ->
                        Each.only(Expr.Call.class, expression(span()).stream()).findFirst());
    }

    /** The expressions of this statement that the diagnostic shows the shapes of. */
    List<Span> operands() {
        Set<Span> inStatement = expressions().map(Expr::span).collect(Collectors.toSet());
        return diagnostic.labels().stream()
                .map(Diagnostic.Label::span)
                .filter(span -> inStatement.contains(span) || span().contains(span))
                .distinct()
                .sorted(Comparator.comparingInt(Span::start))
                .toList();
    }

    /** The diagnostic's own span, and those of its labels in this file. */
    Stream<Span> places() {
        return Stream.concat(Stream.of(span()), diagnostic.labels().stream().map(Diagnostic.Label::span))
                .filter(place -> place.file().equals(analysis.file()))
                .distinct();
    }

    /** The let of this file that binds just this name, where it is declared. */
    Optional<Stmt.Let> letOf(Span name) {
        return Each.only(Stmt.Let.class, analysis.statementsAt(name.start()).stream())
                .filter(let -> let.bindings().size() == 1
                        && let.bindings().getFirst().name().span().equals(name))
                .findFirst();
    }

    /** What the first let of the name that is read there binds. */
    Optional<Expr> firstValueOf(Span name) {
        return analysis.occurrences()
                .at(name.start())
                .filter(found -> found.span().equals(name))
                .flatMap(Occurrence::origin)
                .flatMap(this::letOf)
                .map(Stmt.Let::value);
    }

    /** The written types that the diagnostic points to, in this file. */
    Stream<Stmt.Type> types() {
        return diagnostic.labels().stream()
                .map(Diagnostic.Label::span)
                .filter(span -> span.file().equals(analysis.file()))
                .flatMap(span -> analysis.statementsAt(span.start()).stream()
                        .flatMap(Nodes::types)
                        .filter(type -> type.span().equals(span)));
    }

    /** How a title refers to an operand. */
    String describe(Span operand) {
        return binary().filter(binary -> !binary.span().equals(operand))
                .map(binary -> binary.left().equals(operand) ? "the left operand" : "the right operand")
                .orElseGet(() -> Fix.quoted(operand));
    }

    /** An expression for one of an operand's dimensions. */
    String size(Span operand, int axis) {
        Dim dim = analysis.shape(operand).orElseThrow().dim(axis);
        Visible visible = analysis.visibleAt(operand.start());
        boolean canBeNamed = dim.symbols()
                .allMatch(symbol -> visible.value(symbol.name())
                        .filter(name -> name.values().contains(new Value.Size(Dim.of(symbol))))
                        .isPresent());
        return canBeNamed ? dim.toString() : "dim(" + operand.text() + ", " + axis + ")";
    }

    /** Makes the operand the first argument of a call. Parentheses around it become the call's. */
    Edit wrap(Span operand, String function, String... more) {
        Span inner = expression(operand)
                .map(Expr::withoutParentheses)
                .map(Expr::span)
                .orElse(operand);
        return analysis.replacing(operand, function + "(" + String.join(", ", Lists.asList(inner.text(), more)) + ")");
    }
}
