package org.mg.dsl.check.body;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.check.builtins.Elementwise;
import org.mg.dsl.check.builtins.Indexing;
import org.mg.dsl.check.builtins.Products;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Operator;

/** Checks expressions. Every part is checked, whatever is wrong with its neighbours. */
public record Expressions(Context context) {
    private static final Value INVALID = new Value.Invalid();

    Operand check(Expr expression) {
        Value value = context.reporter().attempt(() -> value(expression), INVALID);
        return noted(value, expression.span());
    }

    /** For the places that take several results. One invalid value stands for any number of them. */
    public List<Operand> checkAll(Expr expression) {
        if (!(expression.withoutParentheses() instanceof Expr.Call call)) {
            return List.of(check(expression));
        }
        List<Value> values = context.reporter().attempt(() -> new Calls(context).check(call), List.of(INVALID));
        return values.stream().map(value -> noted(value, call.span())).toList();
    }

    private Operand noted(Value value, Span span) {
        if (!(value instanceof Value.Invalid)) {
            context.reporter().note(new Fact.Expression(span, value));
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
            case Expr.Negation(var inner, var span) -> {
                Operand operand = check(inner);
                yield operand.isInvalid() ? INVALID : new Elementwise(context.out(), span).negate(operand);
            }
            case Expr.Chain chain -> chain(chain);
            case Expr.Indexing indexing -> Indexing.check(context.out(), indexing, this::check);
            case Expr.Missing _ -> INVALID;
            case Expr.Text _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected an expression, found a string");
            case Expr.Unknown _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected an expression, found '?'");
            case Expr.Tuple _ ->
                throw new Rejection(Problem.SYNTAX, expression.span(), "expected one expression between '(' and ')'")
                        .hint("a literal goes in '[' and ']', and print takes no parentheses");
        };
    }

    private Value name(Expr.Name name) {
        return context.use(name).or(() -> predefined(name)).orElseThrow(() -> unknownName(name));
    }

    static Optional<Value> predefined(Expr.Name name) {
        return Optional.ofNullable(Builtins.NUMBERS.get(name.text())).map(Value.Num::new);
    }

    private Rejection unknownName(Expr.Name name) {
        Rejection unknown = new Rejection(Problem.UNKNOWN_NAME, name.span(), "unknown name '" + name.text() + "'");
        Optional<Binding> hidden = context.scope().findHidden(name.text());
        if (hidden.isPresent()) {
            return unknown.label(hidden.get().name().span(), hidden.get().use().describe())
                    .hint("of the top level a def sees only numbers; pass '" + name.text() + "' as a parameter");
        }
        // The fixes take a label for a value of the top level.
        return context.scope().namesInLoops().contains(name.text())
                ? unknown.hint(
                        "a name from a loop's body ends with it; to keep its last value, let it before the loop too")
                : unknown;
    }

    private static Value single(Expr.Call call, List<Value> results) {
        if (results.size() != 1) {
            throw new Rejection(
                            Problem.RESULT_COUNT,
                            call.span(),
                            call.callee().text() + " gives " + results.size() + " results, where one is expected")
                    .hint("name them all: let a, b = ...");
        }
        return results.getFirst();
    }

    private Value chain(Expr.Chain chain) {
        Operand left = check(chain.operands().getFirst());
        for (int i = 0; i < chain.operators().size(); i++) {
            Operand right = check(chain.operands().get(i + 1));
            Span span = left.span().to(right.span());
            Value result = left.isInvalid() || right.isInvalid()
                    ? INVALID
                    : binary(chain.operators().get(i), left, right, span);
            left = span.equals(chain.span()) ? new Operand(result, span) : noted(result, span);
        }
        return left.value();
    }

    private Value binary(Operator operator, Operand left, Operand right, Span span) {
        return context.reporter()
                .attempt(
                        () -> operator == Operator.MATMUL
                                ? new Value.Tensor(new Products(context.out(), span).matmul(left, right))
                                : new Elementwise(context.out(), span).binary(operator, left, right),
                        INVALID);
    }

    private Value stack(Expr.Stack stack) {
        List<Operand> elements = stack.elements().stream().map(this::check).toList();
        if (elements.stream().anyMatch(Operand::isInvalid)) {
            return INVALID;
        }
        Steps steps = context.steps();
        Shape leading = Shape.ofSizes(elements.size());
        if (elements.stream().allMatch(element -> element.value() instanceof Value.Num)) {
            DoubleStream numbers = elements.stream().mapToDouble(element -> ((Value.Num) element.value()).value());
            return new Value.Tensor(
                    steps.compute(new Operation.Literal(ImmutableDoubleArray.copyOf(numbers)), leading, stack.span()));
        }
        Shape row = commonShape(elements);
        List<Variable> rows =
                elements.stream().map(element -> steps.respell(element, row)).toList();
        return new Value.Tensor(steps.compute(new Operation.Stack(), leading.concat(row), stack.span(), rows));
    }

    private Shape commonShape(List<Operand> rows) {
        Operand first = rows.getFirst();
        Shape common = first.shape();
        for (Operand row : rows) {
            Supplier<Failure> failure = () ->
                    Failure.of("mg.stack: rows differ at runtime", "shapes ", first.shape(), " and ", row.shape());
            common = context.steps()
                    .agree(common, row.shape(), row.span(), failure)
                    .orElseThrow(() -> new Rejection(
                                    Problem.RAGGED_LITERAL, row.span(), "matrix rows have different lengths")
                            .showing(first, row));
        }
        return common;
    }
}
