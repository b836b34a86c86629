package org.mg.dsl.check.body;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.util.Each;

/**
 * {@code not} is a name wherever one could stand, so the parser reads {@code not (a) == b}, {@code not [1, 0]} and
 * {@code not -a} as a call, an index and a subtraction. Where nothing has that name, this reads them again.
 */
final class NotOperator {
    private static final String NOT = "not";

    private NotOperator() {}

    static Expr reread(Expr expression, Context context) {
        Span span = expression.span();
        if (!span.file().text().startsWith(NOT, span.start())
                || new Names(context).hasValue(NOT)
                || !context.functions().named(NOT).isEmpty()) {
            return expression;
        }
        return operand(expression)
                .<Expr>map(operand -> new Expr.Not(operand, span))
                .orElse(expression);
    }

    /** What is left of the expression without the word at its start. */
    private static Optional<Expr> operand(Expr expression) {
        Span span = expression.span();
        return switch (expression) {
            case Expr.Call(var callee, var arguments, var _)
            when isNot(callee) && arguments.size() == 1 ->
                Optional.of(new Expr.Parenthesised(arguments.getFirst(), after(callee, span)));
            case Expr.Indexing(var target, var subscripts, var _) when isNot(target) -> literal(subscripts);
            case Expr.Indexing(var target, var subscripts, var _) ->
                operand(target)
                        .map(rest ->
                                new Expr.Indexing(rest, subscripts, rest.span().to(span)));
            case Expr.Selection(var target, var field, var _) ->
                operand(target)
                        .map(rest -> new Expr.Selection(rest, field, rest.span().to(span)));
            case Expr.Chain(var operands, var operators, var _)
            when isNot(operands.getFirst()) && operators.getFirst() == Operator.MINUS -> {
                Expr first = negated(operands.get(1), after(operands.getFirst(), span));
                yield Optional.of(
                        operands.size() == 2
                                ? first
                                : chain(
                                        first,
                                        operands.subList(1, operands.size()),
                                        operators.subList(1, operators.size())));
            }
            case Expr.Chain(var operands, var operators, var _)
            when !operators.getFirst().isLogical() ->
                operand(operands.getFirst()).map(first -> chain(first, operands, operators));
            default -> Optional.empty();
        };
    }

    private static Optional<Expr> literal(List<Expr.Subscript> subscripts) {
        Expr.Subscript first = subscripts.getFirst();
        List<Expr> elements = Each.only(Expr.At.class, first.indices().stream())
                .map(Expr.At::position)
                .toList();
        Expr literal = new Expr.Stack(elements, first.span());
        return elements.size() < first.indices().size()
                ? Optional.empty()
                : Optional.of(
                        subscripts.size() == 1
                                ? literal
                                : new Expr.Indexing(
                                        literal,
                                        subscripts.subList(1, subscripts.size()),
                                        first.span().to(subscripts.getLast().span())));
    }

    /** A minus binds more tightly than a product, and less than a power. */
    private static Expr negated(Expr term, Span fromMinus) {
        return term instanceof Expr.Chain(var operands, var operators, var _) && operators.getFirst() != Operator.POWER
                ? chain(negated(operands.getFirst(), fromMinus), operands, operators)
                : new Expr.Negation(term, fromMinus.to(term.span()));
    }

    /** With another first operand. */
    private static Expr chain(Expr first, List<Expr> operands, List<Operator> operators) {
        return new Expr.Chain(
                Each.with(operands, 0, first),
                operators,
                first.span().to(operands.getLast().span()));
    }

    private static boolean isNot(Expr expression) {
        return expression instanceof Expr.Name name && name.text().equals(NOT);
    }

    private static Span after(Expr word, Span whole) {
        int start = CharMatcher.whitespace()
                .negate()
                .indexIn(whole.file().text(), word.span().end());
        return new Span(whole.file(), start, whole.end());
    }
}
