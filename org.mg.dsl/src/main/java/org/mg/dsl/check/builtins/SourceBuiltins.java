package org.mg.dsl.check.builtins;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;

/** The built-ins that make a tensor of nothing, or of a seed. */
final class SourceBuiltins {
    private static final long SEED_LIMIT = 1L << 53;

    static final List<Builtin> ALL = List.of(
            Builtin.of(
                    "zeros(dims...)", "A tensor of zeros.", call -> call.compute(new Operation.Fill(0), call.shape(0))),
            Builtin.of(
                    "ones(dims...)", "A tensor of ones.", call -> call.compute(new Operation.Fill(1), call.shape(0))),
            Builtin.of(
                            "zeros_like(a)",
                            "Zeros in the shape of `a`.",
                            call -> call.compute(
                                    new Operation.Fill(0), call.operand(0).shape()))
                    .overFields((_, _) -> false),
            Builtin.of("eye(n)", "The identity matrix.", SourceBuiltins::eye),
            Builtin.of(
                    "arange(n)",
                    "0, 1, ... up to `n - 1`, with rank 1.",
                    call -> call.compute(new Operation.Iota(0), call.shape(0))),
            Builtin.of("indices(a, axis)", """
                    0, 1, ... along that axis of `a`, with size 1 on its other axes, so that it stretches to meet `a`.

                    Example: `indices(ones(2, 3), 0)` gives `[[0], [1]]`.""", SourceBuiltins::indices),
            Builtin.of(
                    "uniform(seed, dims...)",
                    "Random numbers from 0 up to 1: a pure function of the whole-number seed and the position.",
                    call -> random(call, ScalarFunction.RANDOM)),
            Builtin.of(
                    "normal(seed, dims...)",
                    "Random numbers with mean 0 and variance 1, seeded like `uniform`.",
                    call -> random(call, ScalarFunction.NORMAL)));

    private SourceBuiltins() {}

    private static Variable eye(Arguments call) {
        Dim size = call.dimension(0);
        return call.compute(new Operation.Eye(), Shape.of(size, size));
    }

    private static Variable indices(Arguments call) {
        int axis = call.axis(1, 0);
        Shape shape = call.operand(0).shape();
        return call.compute(new Operation.Iota(axis), shape.map(_ -> Dim.ONE).with(axis, shape.dim(axis)));
    }

    private static Variable random(Arguments call, ScalarFunction draw) {
        Operand written = call.operand(0);
        if (written.shape().rank() > 0 || (written.value() instanceof Value.Num number && !number.isWhole())) {
            throw written.wrongKind(call.name() + ": a seed must be a single whole number");
        }
        Optional<Dim> size = written.asSize();
        Dim least = Dim.of(1 - SEED_LIMIT);
        Dim most = Dim.of(SEED_LIMIT - 1);
        List<Variable> tensor = size.isPresent() ? List.of() : List.of(call.tensor(0));
        for (Variable seed : tensor) {
            call.steps()
                    .add(new Step.RequireWhole(
                            seed,
                            least,
                            Dim.of(SEED_LIMIT),
                            "mg." + call.name() + ": the seed is not a whole number",
                            call.steps().place(written.span())));
        }
        size.ifPresent(seed -> {
            for (Condition fits : List.of(Condition.atMost(least, seed), Condition.atMost(seed, most))) {
                if (!call.steps()
                        .require(
                                fits,
                                written.span(),
                                () -> Failure.of(
                                        "mg." + call.name() + ": the seed is not below 2^53 in magnitude",
                                        "it is ",
                                        seed))) {
                    throw new Rejection(Problem.OUT_OF_RANGE, written.span(), "a seed must be below 2^53 in magnitude");
                }
            }
        });
        Shape shape = call.shape(1);
        new Sizes(call.steps(), call.span()).count(shape);
        return call.steps().compute(new Operation.Random(draw, size), shape, call.span(), tensor);
    }
}
