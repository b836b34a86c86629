package org.mg.dsl.check.builtins;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.util.Each;

/** The kind and the shape of an elementwise operation. */
public record Elementwise(Output out, Span span) {
    /** One for each function, which all its steps share to save memory. */
    private static final Map<ScalarFunction, Operation> OPERATIONS =
            Maps.immutableEnumMap(Maps.toMap(List.of(ScalarFunction.values()), Operation.Elementwise::new));

    public Value negate(Operand operand) {
        return operand.value() instanceof Value.Size(Dim dim)
                ? new Value.Size(new Sizes(out.steps(), span).apply(SizeOperator.MUL, Dim.of(-1), dim))
                : apply(ScalarFunction.NEG, List.of(operand));
    }

    public Value binary(Operator operator, Operand left, Operand right) {
        Optional<SizeOperator> onSizes = sizeOperator(operator);
        if ((onSizes.isPresent() || operator.isComparison())
                && (left.value() instanceof Value.Size || right.value() instanceof Value.Size)) {
            Optional<Dim> a = left.asSize();
            Optional<Dim> b = right.asSize();
            if (a.isPresent() && b.isPresent()) {
                return onSizes.isPresent()
                        ? new Value.Size(new Sizes(out.steps(), span).apply(onSizes.get(), a.get(), b.get()))
                        // Two sizes may round to one f32, but their difference keeps its sign.
                        : withZero(
                                function(operator),
                                left.with(new Value.Size(a.get().minus(b.get()))));
            }
        }
        return switch (operator) {
            case AND, OR -> apply(function(operator), List.of(truth(left), truth(right)));
            default -> apply(function(operator), List.of(left, right));
        };
    }

    /** 1 where the operand is not 0, and 0 elsewhere. */
    public Operand truth(Operand operand) {
        return operand.with(withZero(ScalarFunction.NE, operand));
    }

    public Value not(Operand operand) {
        return withZero(ScalarFunction.EQ, operand);
    }

    private Value withZero(ScalarFunction comparison, Operand operand) {
        return apply(comparison, List.of(operand, new Operand(new Value.Num(0), span)));
    }

    /** A record meets records of the same fields, and single values. */
    Value apply(ScalarFunction function, List<Operand> operands) {
        // Most operations meet two tensors of one shape, which leaves nothing to check.
        if (operands.size() == 2
                && operands.get(0).value() instanceof Value.Tensor(Variable left)
                && operands.get(1).value() instanceof Value.Tensor(Variable right)
                && left.shape().equals(right.shape())) {
            return compute(function, left.shape(), List.of(left, right));
        }
        return Each.any(operands, Operand::isRecord)
                ? Records.zip(
                        Each.map(operands, this::besideRecord),
                        position -> !operands.get(position).isRecord(),
                        span,
                        fields -> onTensors(function, fields))
                : onTensors(function, operands);
    }

    private Operand besideRecord(Operand operand) {
        return operand.isRecord()
                ? operand
                : operand.with(out.steps()
                        .scalar(operand, "mg.record: a tensor that meets a record does not have one element at runtime")
                        .orElseThrow(() -> new Rejection(
                                        Problem.RECORD_FIELDS,
                                        span,
                                        "a record meets only records and single values, not shape " + operand.shape())
                                .showing(operand)));
    }

    private Value onTensors(ScalarFunction function, List<Operand> operands) {
        if ((function == ScalarFunction.EQ || function == ScalarFunction.NE)
                && Each.any(operands, operand -> operand.value() instanceof Value.Labels)) {
            return onTensors(function, TableBuiltins.comparable(operands));
        }
        if (!Each.any(operands, operand -> !(operand.value() instanceof Value.Num))) {
            return fold(function, operands);
        }
        Operand widest = operands.getFirst();
        Shape shape = widest.shape();
        for (int i = 1; i < operands.size(); i++) {
            Operand next = operands.get(i);
            shape = meet(function, widest, shape, next);
            widest = widest.shape().equals(shape) ? widest : next.shape().rank() > 0 ? next : widest;
        }
        Shape met = shape;
        List<Variable> tensors =
                Each.map(operands, operand -> out.steps().respell(operand, respelled(operand.shape(), met)));
        return compute(function, shape, tensors);
    }

    private Value compute(ScalarFunction function, Shape shape, List<Variable> tensors) {
        return new Value.Tensor(out.steps().compute(requireNonNull(OPERATIONS.get(function)), shape, span, tensors));
    }

    /** An operand's shape in the result's terms, with its static 1s kept. */
    public static Shape respelled(Shape operand, Shape result) {
        if (operand.rank() == 0 || operand.equals(result)) {
            return operand;
        }
        return new Shape(Each.map(operand.axes(), axis -> operand.dim(axis).is(1) ? Dim.ONE : result.dim(axis)));
    }

    private Value fold(ScalarFunction function, List<Operand> operands) {
        double[] numbers = operands.stream()
                .mapToDouble(operand -> ((Value.Num) operand.value()).value())
                .toArray();
        boolean divides =
                function == ScalarFunction.DIV || function == ScalarFunction.FLOORDIV || function == ScalarFunction.MOD;
        if (divides && numbers[1] == 0) {
            throw new Rejection(Problem.DIVISION_BY_ZERO, span, "division of a scalar by zero")
                    .showing(operands.get(1));
        }
        return new Value.Num(function.apply(numbers));
    }

    private Shape meet(ScalarFunction function, Operand left, Shape a, Operand right) {
        Shape b = right.shape();
        if (a.rank() == 0 || b.rank() == 0 || a.equals(b)) {
            return a.rank() == 0 ? b : a;
        }
        if (a.rank() != b.rank()) {
            throw mismatch(function, a, b, "ranks " + a.rank() + " and " + b.rank() + " differ")
                    .showing(left, right)
                    .hint("ranks never stretch; use reshape to say which axes match");
        }
        List<Dim> dims = new ArrayList<>();
        for (int axis = 0; axis < a.rank(); axis++) {
            Dim p = a.dim(axis);
            Dim q = b.dim(axis);
            int at = axis;
            Optional<Dim> met = p.is(1) || q.is(1)
                    ? Optional.of(p.is(1) ? q : p)
                    : out.steps()
                            .agree(
                                    p,
                                    q,
                                    span,
                                    () -> Failure.of(
                                            "mg." + function.mnemonic()
                                                    + ": operand shapes differ at runtime in dimension " + at,
                                            "shapes ",
                                            a,
                                            " and ",
                                            b));
            dims.add(met.orElseThrow(
                    () -> mismatch(function, a, b, "dimensions " + p + " and " + q + " differ and neither is 1")
                            .showing(left, right)
                            .tracing(p, q)));
        }
        OuterBroadcast.of(left, right, span).ifPresent(out.reporter()::defer);
        return new Shape(dims);
    }

    private Rejection mismatch(ScalarFunction function, Shape a, Shape b, String reason) {
        String verb = switch (function) {
            case ADD -> "add";
            case SUB -> "subtract";
            case MUL -> "multiply";
            case DIV, FLOORDIV, MOD -> "divide";
            case LT, LE, GT, GE, EQ, NE, MAXIMUM, MINIMUM -> "compare";
            default -> "combine";
        };
        Rejection error = new Rejection(
                Problem.ELEMENTWISE_SHAPES, span, "cannot " + verb + " shapes " + a + " and " + b + ": " + reason);
        if (a.rank() != 2 || b.rank() != 2 || !a.dim(1).equals(b.dim(0))) {
            return error;
        }
        if (function == ScalarFunction.MUL) {
            return error.hint("'*' multiplies element by element; the matrix product is '@'");
        }
        return a.dim(0).equals(b.dim(1)) ? error.hint("they would fit if one were transposed") : error;
    }

    private static Optional<SizeOperator> sizeOperator(Operator operator) {
        return Optional.ofNullable(
                switch (operator) {
                    case PLUS -> SizeOperator.ADD;
                    case MINUS -> SizeOperator.SUB;
                    case TIMES -> SizeOperator.MUL;
                    case FLOOR_DIVIDE -> SizeOperator.FLOORDIV;
                    case REMAINDER -> SizeOperator.MOD;
                    default -> null;
                });
    }

    private static ScalarFunction function(Operator operator) {
        return switch (operator) {
            case PLUS -> ScalarFunction.ADD;
            case MINUS -> ScalarFunction.SUB;
            case TIMES, AND -> ScalarFunction.MUL;
            case OR -> ScalarFunction.MAXIMUM;
            case DIVIDE -> ScalarFunction.DIV;
            case FLOOR_DIVIDE -> ScalarFunction.FLOORDIV;
            case REMAINDER -> ScalarFunction.MOD;
            case POWER -> ScalarFunction.POW;
            case LESS -> ScalarFunction.LT;
            case LESS_OR_EQUAL -> ScalarFunction.LE;
            case GREATER -> ScalarFunction.GT;
            case GREATER_OR_EQUAL -> ScalarFunction.GE;
            case EQUAL -> ScalarFunction.EQ;
            case NOT_EQUAL -> ScalarFunction.NE;
            case MATMUL -> throw new IllegalArgumentException("'@' is not elementwise");
        };
    }
}
