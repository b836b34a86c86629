package org.mg.tests.programs;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Adds a little noise to each result that the language lets a compiler round in its own way. A printed number that the
 * noise moves far, as behind a {@code floor} or a tie, cannot be held against the compiler. A program that gets no noise
 * must give the interpreter's bits.
 */
final class Jitter {

    private static final Set<ScalarFunction> COMPARISONS = EnumSet.range(ScalarFunction.LT, ScalarFunction.NE);

    private final Tolerance tolerance;
    private final boolean strictFp;

    /**
     * Rounding keeps equal elements equal, and may land exactly on a neighbour. So every other variant moves a whole
     * tensor alike, and compares near numbers as equal.
     */
    private final boolean favoursTies;

    private final long firstSeed;
    private long seed;

    private Jitter(CheckedProgram program, boolean strictFp, int variant) {
        this.tolerance = Tolerance.of(program.precision());
        this.strictFp = strictFp;
        this.favoursTies = variant % 2 == 1;
        this.firstSeed = (long) variant << 32;
        this.seed = firstSeed;
    }

    static boolean isExact(CheckedProgram program, boolean strictFp) {
        Jitter jitter = new Jitter(program, strictFp, 0);
        StepRewriter.rewrite(program, jitter::rewrite);
        return jitter.seed == jitter.firstSeed;
    }

    static CheckedProgram of(CheckedProgram program, boolean strictFp, int variant) {
        return StepRewriter.rewrite(program, new Jitter(program, strictFp, variant)::rewrite);
    }

    private void rewrite(Step step, Emitter out) {
        switch (step) {
            case Step.Compute(var result, var operation, var operands, var _)
            when rounds(operation) -> disturb(out.compute(operation, result.shape(), operands), result, out);
            case Step.Compute(var result, Operation.Elementwise operation, var operands, var span)
            when favoursTies && COMPARISONS.contains(operation.function()) -> {
                Variable right = operands.getLast();
                Variable left = snapped(operands.getFirst(), right, result.shape(), out);
                out.add(new Step.Compute(result, operation, List.of(left, right), span));
            }
            case Step.If(var condition, var then, var otherwise, var results, var sizes, var span)
            when favoursTies ->
                out.add(new Step.If(
                        snapped(condition, out.number(0), Shape.SCALAR, out), then, otherwise, results, sizes, span));
            case Step.Apply(var algorithm, var operands, var results, var span)
            when rounds(algorithm) -> {
                List<Variable> plain = Each.map(results, result -> Emitter.variable(result.shape()));
                out.add(new Step.Apply(algorithm, operands, plain, span));
                for (int i = 0; i < plain.size(); i++) {
                    if (algorithm.sourcesOf(i).isEmpty()) {
                        out.add(new Step.Compute(results.get(i), new Operation.Respell(), List.of(plain.get(i)), span));
                    } else {
                        disturb(plain.get(i), results.get(i), out);
                    }
                }
            }
            case Step.Grad(var output, var derivatives, var span) -> {
                List<Step.Derivative> plain = derivatives.stream()
                        .map(each -> new Step.Derivative(
                                Emitter.variable(each.result().shape()), each.binding(), each.name()))
                        .toList();
                out.add(new Step.Grad(output, plain, span));
                for (int i = 0; i < plain.size(); i++) {
                    disturb(plain.get(i).result(), derivatives.get(i).result(), out);
                }
            }
            default -> out.add(step);
        }
    }

    private boolean rounds(Algorithm algorithm) {
        return switch (algorithm) {
            case SORT, ARGSORT -> false;
            case CUMSUM, CUMPROD -> !strictFp;
            default -> true;
        };
    }

    private boolean rounds(Operation operation) {
        return switch (operation) {
            case Operation.Elementwise(ScalarFunction function) -> !function.isExact();
            case Operation.Random random -> !random.draw().isExact();
            case Operation.Reduce reduce -> !strictFp && reduce.reduction() == Reduction.SUM;
            case Operation.Einsum _ -> !strictFp;
            default -> false;
        };
    }

    /** {@code plain * (1 + noise) + noise}, which leaves an infinity as it is. */
    private void disturb(Variable plain, Variable result, Emitter out) {
        Shape shape = favoursTies ? Shape.SCALAR : plain.shape();
        Variable factor = out.apply(ScalarFunction.ADD, noise(shape, out), out.number(1));
        Variable scaled = out.apply(ScalarFunction.MUL, plain, factor);
        out.add(new Step.Compute(
                result, new Operation.Elementwise(ScalarFunction.ADD), List.of(scaled, noise(shape, out)), out.span()));
    }

    /** {@code target} where {@code value} is near it, and {@code value} elsewhere. */
    private Variable snapped(Variable value, Variable target, Shape shape, Emitter out) {
        Variable gap = out.compute(new Operation.Elementwise(ScalarFunction.SUB), shape, List.of(value, target));
        Variable scale = out.apply(ScalarFunction.MAXIMUM, out.apply(ScalarFunction.ABS, target), out.number(1));
        Variable share = out.apply(ScalarFunction.ABS, out.apply(ScalarFunction.DIV, gap, scale));
        return out.apply(
                ScalarFunction.WHERE, out.apply(ScalarFunction.LT, share, out.number(tolerance.tie())), target, value);
    }

    private Variable noise(Shape shape, Emitter out) {
        Variable uniform =
                out.compute(new Operation.Random(ScalarFunction.RANDOM, Optional.of(Dim.of(seed++))), shape, List.of());
        return out.apply(
                ScalarFunction.MUL,
                out.apply(ScalarFunction.SUB, uniform, out.number(0.5)),
                out.number(tolerance.noise()));
    }
}
