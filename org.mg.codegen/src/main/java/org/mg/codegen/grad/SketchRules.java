package org.mg.codegen.grad;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.grad.Sketch.Call;
import org.mg.codegen.grad.Sketch.Name;
import org.mg.codegen.grad.Sketch.Scalar;
import org.mg.dsl.program.ScalarFunction;

/** Differentiates sketches. Each op that it adds stands for one that {@link Backward} would add. */
final class SketchRules {
    private static final int NONE = -1;

    /** From a callee's arguments and its result's adjoint to one argument's adjoint. */
    private record Pullback(int argument, Call function) {}

    private final Map<ScalarFunction, List<Call>> scalarRules;
    private final Runnable countOp;
    private final IdentityHashMap<Call, Pullback> pullbacks = new IdentityHashMap<>();
    private final Map<Sketch, int[]> adjointsOf = new HashMap<>();

    /** @param scalarRules for each operand, its contribution as a function of the operands, the result and the adjoint */
    SketchRules(Map<ScalarFunction, List<Call>> scalarRules, Runnable countOp) {
        this.scalarRules = scalarRules;
        this.countOp = countOp;
    }

    /** Adds a reverse sweep, and gives the inputs' adjoints. */
    int[] sweep(Sketch sketch, int[] inputs, int output, int seed) {
        BitSet active = sketch.between(inputs, output);
        // Kept between sweeps, so that a short one through a long function costs little.
        int[] adjoints = Ints.ensureCapacity(adjointsOf.getOrDefault(sketch, new int[0]), sketch.size(), sketch.size());
        adjointsOf.put(sketch, adjoints);
        active.stream().forEach(value -> adjoints[value] = NONE);
        adjoints[output] = seed;
        for (int value = active.length() - 1; value >= 0; value = active.previousSetBit(value - 1)) {
            int[] operands = sketch.operands(value);
            for (int i = 0; i < operands.length && adjoints[value] != NONE; i++) {
                if (active.get(operands[i]) && sketch.rule(value).passesGradientTo(i)) {
                    int term = contribution(sketch, value, operands, i, adjoints[value]);
                    adjoints[operands[i]] = plus(sketch, sketch.rule(value), adjoints[operands[i]], term);
                }
            }
        }
        return Arrays.stream(inputs)
                .map(input -> active.get(input) && adjoints[input] != NONE ? adjoints[input] : sketch.add(Sketch.NAME))
                .toArray();
    }

    /** A call adds to the sum inside its pullback, which many calls share, so only arithmetic certainly costs an op. */
    private static int plus(Sketch sketch, Sketch.Rule source, int sum, int term) {
        return sum == NONE || term == NONE
                ? Math.max(sum, term)
                : sketch.add(source instanceof Scalar ? Sketch.SUM : Sketch.NAME, sum, term);
    }

    private int contribution(Sketch sketch, int value, int[] operands, int position, int adjoint) {
        Sketch.Rule rule = sketch.rule(value);
        if (rule instanceof Name || (rule instanceof Scalar scalar && scalar.function() == ScalarFunction.ADD)) {
            return adjoint;
        }
        int arity = operands.length;
        if (rule instanceof Scalar(ScalarFunction function)) {
            int[] arguments = Arrays.copyOf(operands, arity + 2);
            arguments[arity] = value;
            arguments[arity + 1] = adjoint;
            return sketch.inline(requireNonNull(scalarRules.get(function)).get(position), arguments);
        }
        Call callee = (Call) rule;
        Pullback pullback = pullbacks.get(callee);
        if (pullback == null) {
            pullback = derive(callee, arity, position);
            pullbacks.put(callee, pullback);
        }
        // One true pullback may serve all the arguments, so only one of them is followed.
        return pullback.argument == position
                ? sketch.add(pullback.function, Ints.concat(operands, new int[] {adjoint}))
                : NONE;
    }

    private Pullback derive(Call callee, int arity, int argument) {
        Sketch body = new Sketch(arity + 1, countOp);
        int result = body.inline(callee, IntStream.range(0, arity).toArray());
        return new Pullback(argument, new Call(body, sweep(body, new int[] {argument}, result, arity)[0]));
    }
}
