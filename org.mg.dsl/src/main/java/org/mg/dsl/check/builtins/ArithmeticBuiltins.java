package org.mg.dsl.check.builtins;

import java.util.List;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Elementwise functions, reductions and products. */
final class ArithmeticBuiltins {
    static final List<Builtin> ELEMENTWISE = List.of(
            elementwise("relu(a)", ScalarFunction.RELU, "Each element, or 0 where it is negative."),
            elementwise("exp(a)", ScalarFunction.EXP, "e to the power of each element."),
            elementwise(
                    "expm1(a)",
                    ScalarFunction.EXPM1,
                    "`exp(a) - 1`, accurate for small `a`.\n\nExample: `expm1(1e-20)` gives `1e-20`."),
            elementwise("log(a)", ScalarFunction.LOG, "The natural logarithm of each element."),
            elementwise("log1p(a)", ScalarFunction.LOG1P, "`log(1 + a)`, accurate for small `a`."),
            elementwise("sqrt(a)", ScalarFunction.SQRT, "The square root of each element."),
            elementwise("abs(a)", ScalarFunction.ABS, "The magnitude of each element."),
            elementwise("floor(a)", ScalarFunction.FLOOR, "Each element, rounded down."),
            elementwise("sin(a)", ScalarFunction.SIN, "The sine of each element, in radians."),
            elementwise("cos(a)", ScalarFunction.COS, "The cosine of each element, in radians."),
            elementwise(
                    "atan2(y, x)",
                    ScalarFunction.ATAN2,
                    "The angle of each point `(x, y)`, from `-pi` to `pi`.\n\nExample: `atan2(1, -1)` gives `3 * pi / 4`."),
            elementwise("tanh(a)", ScalarFunction.TANH, "The hyperbolic tangent of each element."),
            elementwise("sigmoid(a)", ScalarFunction.SIGMOID, "`1 / (1 + exp(-a))`, without overflow."),
            elementwise("softplus(a)", ScalarFunction.SOFTPLUS, "`log(1 + exp(a))`, without overflow."),
            elementwise("erf(a)", ScalarFunction.ERF, "The error function of each element."),
            elementwise(
                    "erfc(a)",
                    ScalarFunction.ERFC,
                    "`1 - erf(a)`, accurate for large `a`.\n\nExample: `erfc(10)` gives `2.08849e-45`."),
            Builtin.withResults(
                            "epsilon(a)",
                            """
                    The gap between 1 and the next value in the precision of `a`, as a single value: `2 ** -52`, or for a tensor in f32, `2 ** -23`.

                    Example: `epsilon(1) == 2 ** -52` gives `1`.""",
                            call -> List.of(
                                    call.operand(0).value() instanceof Value.Num
                                            ? new Value.Num(ElementType.F64.epsilon())
                                            : new Value.Tensor(call.compute(new Operation.Epsilon(), Shape.SCALAR))))
                    .taking(Value.Fields.class),
            elementwise("ge(a, b)", ScalarFunction.GE, "`a >= b`: 1 or 0 for each element."),
            elementwise(
                    "maximum(a, b)", ScalarFunction.MAXIMUM, "The greater of each pair of elements; NaN if either is."),
            elementwise(
                    "minimum(a, b)", ScalarFunction.MINIMUM, "The lesser of each pair of elements; NaN if either is."),
            elementwise("where(c, a, b)", ScalarFunction.WHERE, "`a` where `c` is not 0, and `b` elsewhere."));

    static final List<Builtin> REDUCTIONS = List.of(
            Builtin.withValue(
                            "sum(a, [axis])",
                            "The sum of everything (rank 0), or along one axis, which stays with size 1.",
                            ArithmeticBuiltins::sum)
                    .taking(Value.Fields.class),
            Builtin.withValue("mean(a, [axis])", "The mean, shaped like `sum`.", ArithmeticBuiltins::mean)
                    .taking(Value.Fields.class),
            Builtin.of(
                            "max(a, [axis])",
                            "The greatest element, shaped like `sum`; NaN if any is.",
                            call -> extreme(call, Reduction.MAX))
                    .taking(Value.Fields.class),
            Builtin.of(
                            "min(a, [axis])",
                            "The least element, shaped like `sum`; NaN if any is.",
                            call -> extreme(call, Reduction.MIN))
                    .taking(Value.Fields.class),
            Builtin.of(
                    "argmax(a, axis)",
                    "The first index of the greatest element, or of a NaN. The axis stays with size 1.",
                    call -> argReduce(call, Reduction.MAX)),
            Builtin.of(
                    "argmin(a, axis)",
                    "The first index of the least element, or of a NaN. The axis stays with size 1.",
                    call -> argReduce(call, Reduction.MIN)));

    static final List<Builtin> PRODUCTS = List.of(
            Builtin.of(
                    "contract(a, a_axes, b, b_axes)",
                    "Sums products over paired axes, given as `(1, 2)`. The result has the free axes of `a`, then those of `b`, or is 1x1.",
                    call -> new Products(call.out(), call.span())
                            .contract(call.operand(0), call.axes(1, 0), call.operand(2), call.axes(3, 2))),
            Builtin.of(
                    "einsum(formula, a, more...)",
                    "A sum of products, such as `\"bik,bkj->bij\"`. A letter repeated in one operand takes its diagonal. Nothing stretches.",
                    call -> new Products(call.out(), call.span())
                            .einsum(call.text(0, "a formula"), call.operands(1, call.count()))));

    private ArithmeticBuiltins() {}

    private static Builtin elementwise(String signature, ScalarFunction function, String text) {
        return Builtin.withValue(
                        signature,
                        text,
                        call -> new Elementwise(call.out(), call.span())
                                .apply(function, call.operands(0, call.count())))
                .taking(Value.Fields.class);
    }

    /** The call on each tensor of a record, or else the call itself. With an axis, a record is refused. */
    private static List<Arguments> onEachTensor(Arguments call) {
        return call.count() == 1
                ? Each.map(Records.leavesByName(call.operand(0)), leaf -> call.with(List.of(leaf)))
                : List.of(call);
    }

    private static Value sum(Arguments call) {
        Elementwise arithmetic = new Elementwise(call.out(), call.span());
        return onEachTensor(call).stream()
                .<Value>map(part -> new Value.Tensor(reduce(part, Reduction.SUM)))
                .toList()
                .stream()
                .reduce((a, b) -> arithmetic.apply(
                        ScalarFunction.ADD, List.of(new Operand(a, call.span()), new Operand(b, call.span()))))
                .orElseThrow();
    }

    /** Of a record's elements in one vector, so that ties share a gradient equally. */
    private static Variable extreme(Arguments call, Reduction reduction) {
        return reduce(
                call.count() == 1 && call.anyRecord()
                        ? call.with(List.of(call.operand(0).with(RecordBuiltins.flatten(call))))
                        : call,
                reduction);
    }

    private static List<Integer> reducedAxes(Arguments call) {
        return call.count() == 1 ? call.operand(0).shape().axes() : List.of(call.axis(1, 0));
    }

    private static Variable reduce(Arguments call, Reduction reduction) {
        if (reduction != Reduction.SUM
                && call.count() == 2
                && call.operand(1).asSize().isEmpty()) {
            throw call.operand(1)
                    .wrongKind(call.name() + ": an axis must be a whole number")
                    .hint(reduction.combiner().mnemonic() + "(a, b) compares two values");
        }
        List<Integer> axes = reducedAxes(call);
        Variable tensor = call.tensor(0);
        Shape shape = call.count() == 1 ? Shape.SCALAR : tensor.shape().with(axes.getFirst(), Dim.ONE);
        return call.compute(new Operation.Reduce(reduction, axes), shape, tensor);
    }

    private static Value mean(Arguments call) {
        Operand sum = new Operand(sum(call), call.span());
        Sizes sizes = new Sizes(call.steps(), call.span());
        Dim count = Each.map(
                        onEachTensor(call),
                        part -> sizes.count(part.operand(0).shape().select(reducedAxes(part))))
                .stream()
                .reduce((a, b) -> sizes.apply(SizeOperator.ADD, a, b))
                .orElseThrow();
        return new Elementwise(call.out(), call.span())
                .apply(ScalarFunction.DIV, List.of(sum, new Operand(new Value.Size(count), call.span())));
    }

    private static Variable argReduce(Arguments call, Reduction reduction) {
        int axis = call.axis(1, 0);
        Variable tensor = call.tensor(0);
        String empty = call.name() + ": the axis is empty";
        if (!call.steps()
                .require(
                        Condition.atMost(Dim.ONE, tensor.dim(axis)),
                        call.span(),
                        () -> Failure.of("mg." + empty, "shape ", tensor.shape()))) {
            throw call.mismatch(empty, call.operand(0));
        }
        return call.compute(
                new Operation.ArgReduce(reduction, axis), tensor.shape().with(axis, Dim.ONE), tensor);
    }
}
