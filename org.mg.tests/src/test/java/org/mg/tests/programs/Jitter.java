package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.TensorType;
import org.mg.dsl.source.Span;

/**
 * Adds a little noise to each result that the language lets a compiler round in its own way. A printed number that the
 * noise moves far, as behind a {@code floor} or a tie, cannot be held against the compiler. A program that gets no noise
 * must give the interpreter's bits.
 */
final class Jitter {
    private static final double NOISE = 1e-13;
    private static final double NEAR = 100 * NOISE;
    private static final Set<ScalarFunction> COMPARISONS = EnumSet.range(ScalarFunction.LT, ScalarFunction.NE);

    private final boolean strictFp;
    private final Map<Definition, Definition> done = new HashMap<>();

    /**
     * Rounding keeps equal elements equal, and may land exactly on a neighbour. So every other variant moves a whole
     * tensor alike, and compares near numbers as equal.
     */
    private final boolean favoursTies;

    private final long firstSeed;
    private long seed;

    private Jitter(boolean strictFp, int variant) {
        this.strictFp = strictFp;
        this.favoursTies = variant % 2 == 1;
        this.firstSeed = (long) variant << 32;
        this.seed = firstSeed;
    }

    static boolean isExact(CheckedProgram program, boolean strictFp) {
        Jitter jitter = new Jitter(strictFp, 0);
        jitter.definition(program.main());
        return jitter.seed == jitter.firstSeed;
    }

    static CheckedProgram of(CheckedProgram program, boolean strictFp, int variant) {
        Definition main = new Jitter(strictFp, variant).definition(program.main());
        return new CheckedProgram(
                program.file(),
                main,
                List.of(),
                program.parameters(),
                List.of(),
                List.of(),
                List.of(),
                program.inputs());
    }

    private Definition definition(Definition old) {
        if (!done.containsKey(old)) {
            List<Step> body = steps(old.body());
            done.put(
                    old,
                    new Definition(
                            old.name(),
                            old.sizeParameters(),
                            old.parameters(),
                            body,
                            old.sizeResults(),
                            old.results(),
                            old.element(),
                            old.span()));
        }
        return done.get(old);
    }

    private List<Step> steps(List<Step> old) {
        List<Step> out = new ArrayList<>();
        for (Step step : old) {
            switch (step) {
                case Step.Compute(var result, var operation, var operands, var span)
                when rounds(operation) ->
                    disturb(compute(operation, result.shape(), span, out, operands), result, span, out);
                case Step.Compute(var result, Operation.Elementwise operation, var operands, var span)
                when favoursTies && COMPARISONS.contains(operation.function()) -> {
                    Variable right = operands.getLast();
                    Variable left = snapped(operands.getFirst(), right, result.shape(), span, out);
                    out.add(new Step.Compute(result, operation, List.of(left, right), span));
                }
                case Step.Grad(var output, var derivatives, var span) -> {
                    List<Step.Derivative> plain = derivatives.stream()
                            .map(each ->
                                    new Step.Derivative(variable(each.result().shape()), each.binding(), each.name()))
                            .toList();
                    out.add(new Step.Grad(output, plain, span));
                    for (int i = 0; i < plain.size(); i++) {
                        disturb(plain.get(i).result(), derivatives.get(i).result(), span, out);
                    }
                }
                case Step.Loop(var counter, var count, var counting, var carries, var body, var span) ->
                    out.add(new Step.Loop(counter, count, counting, carries, steps(body), span));
                case Step.Call(var callee, var sizes, var arguments, var sizeResults, var results, var span) ->
                    out.add(new Step.Call(definition(callee), sizes, arguments, sizeResults, results, span));
                default -> out.add(step);
            }
        }
        return out;
    }

    private boolean rounds(Operation operation) {
        return switch (operation) {
            case Operation.Elementwise(ScalarFunction function) -> !function.isExact();
            case Operation.Normal _ -> true;
            case Operation.Reduce reduce -> !strictFp && reduce.reduction() == Reduction.SUM;
            case Operation.Einsum _ -> !strictFp;
            default -> false;
        };
    }

    /** {@code plain * (1 + noise) + noise}, which leaves an infinity as it is. */
    private void disturb(Variable plain, Variable result, Span span, List<Step> out) {
        Shape shape = favoursTies ? Shape.SCALAR : plain.shape();
        Variable factor = apply(ScalarFunction.ADD, noise(shape, span, out), number(1, span, out), span, out);
        Variable scaled = apply(ScalarFunction.MUL, plain, factor, span, out);
        out.add(new Step.Compute(
                result, new Operation.Elementwise(ScalarFunction.ADD), List.of(scaled, noise(shape, span, out)), span));
    }

    /** {@code target} where {@code value} is near it, and {@code value} elsewhere. */
    private static Variable snapped(Variable value, Variable target, Shape shape, Span span, List<Step> out) {
        Variable gap = compute(new Operation.Elementwise(ScalarFunction.SUB), shape, span, out, List.of(value, target));
        Variable share = apply(ScalarFunction.DIV, gap, target, span, out);
        Variable size = compute(new Operation.Elementwise(ScalarFunction.ABS), shape, span, out, List.of(share));
        Variable isNear = apply(ScalarFunction.LT, size, number(NEAR, span, out), span, out);
        return compute(
                new Operation.Elementwise(ScalarFunction.WHERE), shape, span, out, List.of(isNear, target, value));
    }

    private Variable noise(Shape shape, Span span, List<Step> out) {
        Variable uniform =
                compute(new Operation.Uniform(), shape, span, out, List.of(number((double) seed++, span, out)));
        Variable centred = apply(ScalarFunction.SUB, uniform, number(0.5, span, out), span, out);
        return apply(ScalarFunction.MUL, centred, number(NOISE, span, out), span, out);
    }

    private static Variable number(double value, Span span, List<Step> out) {
        return compute(new Operation.Fill(value), Shape.SCALAR, span, out, List.of());
    }

    private static Variable apply(ScalarFunction function, Variable a, Variable b, Span span, List<Step> out) {
        return compute(new Operation.Elementwise(function), a.shape(), span, out, List.of(a, b));
    }

    private static Variable compute(
            Operation operation, Shape shape, Span span, List<Step> out, List<Variable> operands) {
        Variable result = variable(shape);
        out.add(new Step.Compute(result, operation, operands, span));
        return result;
    }

    private static Variable variable(Shape shape) {
        return new Variable(0, new TensorType(ElementType.F64, shape));
    }
}
