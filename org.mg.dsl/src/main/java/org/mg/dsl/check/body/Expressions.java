package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.dsl.check.builtins.Elementwise;
import org.mg.dsl.check.builtins.Products;
import org.mg.dsl.check.builtins.Stacking;
import org.mg.dsl.check.output.Merge;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.util.Each;

/** Checks expressions. Every part is checked, whatever is wrong with its neighbours. */
public record Expressions(Context context) {
    private static final Value INVALID = new Value.Invalid();

    Operand check(Expr expression) {
        Value value = context.reporter().attempt(() -> value(NotOperator.reread(expression, context)), INVALID);
        return noted(value, expression.span());
    }

    /** For the places that take several results. One invalid value stands for any number of them. */
    List<Operand> checkAll(Expr expression) {
        if (!(NotOperator.reread(expression.withoutParentheses(), context) instanceof Expr.Call call)) {
            return List.of(check(expression));
        }
        List<Value> values = context.reporter().attempt(() -> new Calls(context).check(call), List.of(INVALID));
        return Each.map(values, value -> noted(value, call.span()));
    }

    /** Only an argument can be a function. */
    Operand argument(Expr expression) {
        Optional<Value> function = switch (expression.withoutParentheses()) {
            case Expr.Lambda lambda ->
                Optional.of(context.reporter().attempt(() -> Lambda.check(lambda, context), INVALID));
            case Expr.Name name -> new Calls(context).asArgument(name);
            default -> Optional.empty();
        };
        return function.map(value -> new Operand(value, expression.span())).orElseGet(() -> check(expression));
    }

    Operand noted(Value value, Span span) {
        if (context.reporter().keepsFacts() && !(value instanceof Value.Invalid)) {
            context.reporter().note(new Fact.Expression(span, value));
            value.source().ifPresent(column -> context.reporter().note(new Fact.Remark(span, column.describe())));
        }
        return new Operand(value, span);
    }

    private Value value(Expr expression) {
        return switch (expression) {
            case Expr.Numeral numeral -> new Value.Num(numeral.value());
            case Expr.Numerals(var sizes, var values, var span) -> {
                Shape shape = new Shape(sizes.stream().map(Dim::of).toList());
                yield new Value.Tensor(context.steps().compute(new Operation.Literal(values), shape, span));
            }
            case Expr.Name name -> name(name);
            case Expr.Call call -> single(call, new Calls(context).check(call));
            case Expr.Stack stack -> stack(stack);
            case Expr.Parenthesised outer -> check(outer.inner()).value();
            case Expr.Negation(var inner, var span) -> unary(inner, new Elementwise(context.out(), span)::negate);
            case Expr.Not(var inner, var span) -> unary(inner, new Elementwise(context.out(), span)::not);
            case Expr.Chain chain -> chain(chain);
            case Expr.Indexing indexing -> new Subscripts(context).check(indexing);
            case Expr.RecordLiteral record -> new RecordExpressions(context).literal(record);
            case Expr.Selection selection ->
                new RecordExpressions(context).field(check(selection.target()), selection.field());
            case Expr.Missing _ -> INVALID;
            case Expr.Lambda lambda -> {
                Lambda.check(lambda, context);
                throw onlyAnArgument(lambda.span(), "a lambda").hint("to give it a name, write a def");
            }
            case Expr.Text _, Expr.Formatted _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected an expression, found a string");
            case Expr.Unknown _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected an expression, found '?'");
            case Expr.Tuple _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected one expression between '(' and ')'")
                        .hint("a literal goes in '[' and ']', and print takes no parentheses");
        };
    }

    private Value name(Expr.Name name) {
        Names names = new Names(context);
        Value value = names.use(name).orElseThrow(() -> names.unknown(name));
        if (value instanceof Value.Function) {
            throw onlyAnArgument(name.span(), "'" + name.text() + "' is a function, which");
        }
        return value;
    }

    private static Rejection onlyAnArgument(Span span, String subject) {
        return new Rejection(Problem.WRONG_KIND, span, subject + " can only be called, or passed to a def or to map");
    }

    static Value single(Expr.Call call, List<Value> results) {
        if (results.size() != 1) {
            throw new Rejection(
                            Problem.RESULT_COUNT,
                            call.span(),
                            call.callee().text() + " gives " + results.size() + " results, where one is expected")
                    .hint("name them all: let a, b = ...");
        }
        return results.getFirst();
    }

    private Value unary(Expr inner, Function<Operand, Value> rule) {
        Operand operand = check(inner);
        return operand.isInvalid() ? INVALID : rule.apply(operand);
    }

    private Value chain(Expr.Chain chain) {
        Operand left = side(chain, 0);
        for (int i = 0; i < chain.operators().size(); i++) {
            Operand result = binary(chain.operators().get(i), left, side(chain, i + 1));
            left = result.span().equals(chain.span()) ? result : noted(result.value(), result.span());
        }
        return left.value();
    }

    /** A string stands in an expression only to be compared with a column of text. */
    Operand side(Expr.Chain chain, int position) {
        Expr written = chain.operands().get(position);
        Operator operator = chain.operators().getFirst();
        return written instanceof Expr.Text text && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)
                ? new Operand(new Value.Text(text.value()), text.span())
                : check(written);
    }

    Operand binary(Operator operator, Operand left, Operand right) {
        Span span = left.span().to(right.span());
        Supplier<Value> rule = () -> operator == Operator.MATMUL
                ? new Value.Tensor(new Products(context.out(), span).matmul(left, right))
                : new Elementwise(context.out(), span).binary(operator, left, right);
        return new Operand(
                left.isInvalid() || right.isInvalid()
                        ? INVALID
                        : context.reporter().attempt(rule, INVALID),
                span);
    }

    private Value stack(Expr.Stack stack) {
        List<Operand> elements = Each.map(stack.elements(), this::check);
        if (Each.any(elements, Operand::isInvalid)) {
            return INVALID;
        }
        Merge.Clash ragged =
                (first, row) -> new Rejection(Problem.RAGGED_LITERAL, row.span(), "matrix rows have different lengths")
                        .showing(first, row);
        return Records.zip(
                elements,
                stack.span(),
                rows -> new Value.Tensor(Stacking.rows(context.steps(), rows, stack.span(), ragged)));
    }
}
