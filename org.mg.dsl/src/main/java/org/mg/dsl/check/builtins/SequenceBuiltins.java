package org.mg.dsl.check.builtins;

import java.util.List;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** The built-ins that work on each line of a tensor along one axis, by default the last. */
final class SequenceBuiltins {
    static final List<Builtin> ALL = List.of(
            along("cumsum", Algorithm.CUMSUM, "The running sums.\n\nExample: `cumsum([1, 2, 3])` gives `[1, 3, 6]`."),
            along(
                    "cumprod",
                    Algorithm.CUMPROD,
                    "The running products.\n\nExample: `cumprod([2, 3, 4])` gives `[2, 6, 24]`."),
            along(
                    "sort",
                    Algorithm.SORT,
                    "The elements in ascending order, with NaN last.\n\nExample: `sort([3, 1, 2])` gives `[1, 2, 3]`."),
            along(
                    "argsort",
                    Algorithm.ARGSORT,
                    "The indices that sort `a`. Equal elements keep their order.\n\nExample: `argsort([3, 1, 3])` gives `[1, 0, 2]`."),
            Builtin.of(
                    "roll(a, shift, [axis])",
                    "The elements moved up by `shift` places, and round the end.\n\nExample: `roll([1, 2, 3], 1)` gives `[3, 1, 2]`.",
                    SequenceBuiltins::roll),
            Builtin.withResults("fft(re, im)", """
                    The discrete Fourier transform along the last axis, of any length, as its real and imaginary parts. `im` may be 0.

                    Example: `fft([1, 2, 3, 4], 0)` gives `[10, -2, -2, -2]` and `[0, 2, 0, -2]`.""", SequenceBuiltins::fft));

    private SequenceBuiltins() {}

    private static Builtin along(String name, Algorithm algorithm, String text) {
        return Builtin.of(name + "(a, [axis])", text, call -> {
            Variable tensor = call.tensor(0, 1);
            int axis = call.axisOrLast(1, 0);
            int last = tensor.rank() - 1;
            Variable lines = ShapeBuiltins.swapped(call, tensor, axis, last);
            return ShapeBuiltins.swapped(
                    call, call.apply(algorithm, List.of(lines)).getFirst(), axis, last);
        });
    }

    private static Variable roll(Arguments call) {
        Variable tensor = call.tensor(0, 1);
        int axis = call.axisOrLast(2, 0);
        Sizes sizes = new Sizes(call.steps(), call.span());
        Dim length = tensor.dim(axis);
        Dim shift = call.steps().whole(call.operand(1), "roll", "roll: a shift");
        Dim wrapped = sizes.dimension(
                sizes.apply(SizeOperator.MOD, shift, sizes.apply(SizeOperator.MAX, length, Dim.ONE)), "roll");
        Dim kept = length.minus(wrapped);
        return call.compute(
                new Operation.Concat(axis),
                tensor.shape(),
                ShapeBuiltins.range(call, tensor, axis, kept, wrapped),
                ShapeBuiltins.range(call, tensor, axis, Dim.ZERO, kept));
    }

    private static List<Value> fft(Arguments call) {
        Shape real = call.tensor(0, 1).shape();
        Operand imaginary = call.operand(1).shape().rank() == 0
                ? call.operand(1).with(call.compute(new Operation.Broadcast(), real, call.tensor(1)))
                : call.operand(1);
        Shape shape = call.steps()
                .agree(real, imaginary.shape(), call.span(), call.differ(real, imaginary.shape()))
                .orElseThrow(() -> call.mismatch(
                        "fft: the real and imaginary parts have shapes " + real + " and " + imaginary.shape(),
                        call.operand(0),
                        imaginary));
        List<Variable> parts = Each.map(
                List.of(call.operand(0), imaginary), part -> call.steps().respell(part, shape));
        return Each.map(call.apply(Algorithm.FFT, parts), Value.Tensor::new);
    }
}
