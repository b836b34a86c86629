package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.util.Each;

/** Convolution and pooling: a product or a reduction over {@link Operation.Windows}. */
final class WindowBuiltins {
    private static final int MAX_SPACE = 3;

    static final List<Builtin> ALL = List.of(
            Builtin.of("conv(x, k, [stride], [padding])", """
                    Slides the filters `k` (`SPACE x c x f`), not flipped, over `x` (`n x SPACE x c`), with 1 to 3 axes of space. `padding` zeros go on every side.

                    Example: `conv([[[1], [2], [4]]], [[[-1]], [[1]]])` gives `[[[1], [2]]]`.""", WindowBuiltins::convolution),
            Builtin.of("max_pool(x, size, [stride])", """
                    The greatest of each window of `x` (`n x SPACE x c`). The stride is by default the size.

                    Example: `max_pool([[[1], [3], [2], [0]]], 2)` gives `[[[3], [2]]]`.""", call -> pool(call, Reduction.MAX)),
            Builtin.withValue("mean_pool(x, size, [stride])", """
                    The mean of each window, like `max_pool`.

                    Example: `mean_pool([[[1], [3], [2], [0]]], 2)` gives `[[[2], [1]]]`.""", WindowBuiltins::meanPool));

    private WindowBuiltins() {}

    /** How many axes of space the first argument has. */
    private static int space(Arguments call) {
        Operand x = call.operand(0);
        int space = x.shape().rank() - 2;
        if (space < 1 || space > MAX_SPACE) {
            throw call.mismatch(
                            call.name() + " needs a batch axis, 1 to 3 axes of space and a channel axis, not shape "
                                    + x.shape(),
                            x)
                    .hint("one grey image is 1 x height x width x 1");
        }
        return space;
    }

    /** A whole number of at least {@code least}, or the default if the call ends before it. */
    private static long setting(Arguments call, int index, String role, long least, long preset) {
        if (index >= call.count()) {
            return preset;
        }
        long value = call.operand(index).whole(call.name() + ": " + role);
        if (value < least || value > Dim.MAX) {
            throw new Rejection(
                    Problem.OUT_OF_RANGE,
                    call.operand(index).span(),
                    call.name() + ": " + role + " must be between " + least + " and 2^40, not " + value);
        }
        return value;
    }

    private static Variable convolution(Arguments call) {
        int space = space(call);
        Operand x = call.operand(0);
        Operand k = call.operand(1);
        String refusal = "conv: shapes " + x.shape() + " and " + k.shape() + " do not fit: ";
        if (k.shape().rank() != space + 2) {
            throw call.mismatch(
                    refusal + "the filters need " + Counts.of(space, "axis")
                            + " of space, then channels in, then channels out",
                    x,
                    k);
        }
        Dim given = x.shape().dim(space + 1);
        Dim taken = k.shape().dim(space);
        Dim channels = call.steps()
                .agree(given, taken, call.span(), call.differ(x.shape(), k.shape()))
                .orElseThrow(() -> call.mismatch(
                                refusal + "the input has " + Counts.of(given, "channel") + ", and the filters take "
                                        + taken,
                                x,
                                k)
                        .tracing(given, taken)
                        .hint("channels come last in the input, and next to last in the filters"));
        long stride = setting(call, 2, "a stride", 1, 1);
        Dim padding = Dim.of(setting(call, 3, "the padding", 0, 0));
        Variable filters = call.steps().respell(k, k.shape().with(space, channels));
        Variable input = call.steps().respell(x, x.shape().with(space + 1, channels));
        for (int axis = 1; axis <= space && !padding.is(0); axis++) {
            input = ShapeBuiltins.padded(
                    call, input, axis, padding, padding, call.compute(new Operation.Fill(0), Shape.SCALAR));
        }
        Variable windows = windows(call, input, filters.shape().take(space), stride);
        // Each axis of the windows is labelled with its position, and the filters' own axis comes after those.
        int channel = windows.rank() - 1;
        int filter = windows.rank();
        return call.compute(
                new Operation.Einsum(
                        List.of(windows.shape().axes(), Each.concat(withinWindow(space), List.of(channel, filter))),
                        Each.concat(ofWindow(space), List.of(filter))),
                windows.shape().select(ofWindow(space)).concat(filters.shape().drop(space + 1)),
                windows,
                filters);
    }

    private static Variable pool(Arguments call, Reduction reduction) {
        int space = space(call);
        long size = setting(call, 1, "a size", 1, 1);
        Variable windows = windows(
                call,
                call.tensor(0),
                new Shape(Collections.nCopies(space, Dim.of(size))),
                setting(call, 2, "a stride", 1, size));
        Shape reduced = windows.shape();
        for (int axis : withinWindow(space)) {
            reduced = reduced.with(axis, Dim.ONE);
        }
        return call.compute(
                new Operation.Reshape(),
                reduced.select(Each.concat(ofWindow(space), List.of(reduced.rank() - 1))),
                call.compute(new Operation.Reduce(reduction, withinWindow(space)), reduced, windows));
    }

    private static Value meanPool(Arguments call) {
        Operand sums = call.operand(0).with(pool(call, Reduction.SUM));
        Value count = new Value.Num(Math.pow((double) setting(call, 1, "a size", 1, 1), space(call)));
        return new Elementwise(call.out(), call.span())
                .apply(ScalarFunction.DIV, List.of(sums, call.operand(1).with(count)));
    }

    /** The axes of the windows that say which window it is: the batch's, and one for each axis of space. */
    private static List<Integer> ofWindow(int space) {
        return IntStream.rangeClosed(0, space)
                .mapToObj(axis -> Math.max(0, 2 * axis - 1))
                .toList();
    }

    private static List<Integer> withinWindow(int space) {
        return IntStream.rangeClosed(1, space).mapToObj(axis -> 2 * axis).toList();
    }

    private static Variable windows(Arguments call, Variable input, Shape window, long stride) {
        Sizes sizes = new Sizes(call.steps(), call.span());
        Shape room = input.shape().drop(1).take(window.rank());
        Supplier<Failure> failure = () -> Failure.of(
                "mg." + call.name() + ": the window does not fit at runtime",
                "a window of ",
                window,
                " in a space of ",
                room);
        List<Dim> dims = new ArrayList<>(List.of(input.dim(0)));
        for (int axis : window.axes()) {
            Dim size = window.dim(axis);
            if (!call.steps().require(Condition.atMost(Dim.ONE, size), call.span(), failure)
                    || !call.steps().require(Condition.atMost(size, room.dim(axis)), call.span(), failure)) {
                throw call.mismatch(
                        call.name() + ": a window of " + window + " does not fit in a space of " + room,
                        call.operand(0),
                        call.operand(1));
            }
            dims.add(sizes.length(Dim.ZERO, room.dim(axis).minus(size).plus(Dim.ONE), stride));
            dims.add(size);
        }
        dims.add(input.dim(input.rank() - 1));
        return call.compute(new Operation.Windows(stride), new Shape(dims), input);
    }
}
