package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** The built-ins that rearrange elements. */
final class ShapeBuiltins {
    static final List<Builtin> ALL = List.of(
            Builtin.of("transpose(a)", "The last two axes swapped.", ShapeBuiltins::transpose),
            Builtin.of(
                    "swap_axes(a, i, j)",
                    "The two axes swapped.\n\nExample: `swap_axes([[1, 2]], 0, 1)` gives `[[1], [2]]`.",
                    call -> swapped(call, call.tensor(0), call.axis(1, 0), call.axis(2, 0))),
            Builtin.of(
                    "permute(a, axes...)",
                    "The axes reordered: axis i of the result is the i-th axis listed.",
                    ShapeBuiltins::permute),
            Builtin.of(
                    "reshape(a, dims...)",
                    "The same elements, row-major, in another shape. One dimension may be -1, for what the others leave.",
                    ShapeBuiltins::reshape),
            Builtin.of(
                    "squeeze(a, axis)",
                    "`a` without an axis of size 1, such as a reduction leaves.\n\nExample: `squeeze([[1], [2]], 1)` gives `[1, 2]`.",
                    ShapeBuiltins::squeeze),
            Builtin.of(
                    "broadcast(a, dims...)",
                    "Stretches the static 1s of `a`, or a rank-0 `a`, to this shape.",
                    ShapeBuiltins::broadcast),
            Builtin.of(
                            "concat(a, more..., axis)",
                            "Joins tensors along an axis. Their other dimensions agree.",
                            ShapeBuiltins::concat)
                    .moving((call, position) -> !isLast(call, position))
                    .overFields(ShapeBuiltins::isLast),
            Builtin.of("stack(a, more..., axis)", "Joins tensors of one shape along a new axis.", ShapeBuiltins::stack)
                    .moving((call, position) -> !isLast(call, position))
                    .overFields(ShapeBuiltins::isLast),
            Builtin.of(
                    "pad(a, axis, before, after, [value])",
                    "`a` with so many zeros, or that value, at both ends of the axis.\n\nExample: `pad([1, 2], 0, 1, 2)` gives `[0, 1, 2, 0, 0]`.",
                    ShapeBuiltins::pad),
            Builtin.withValue(
                    "rank(a)",
                    "How many axes `a` has, as a number.",
                    call -> new Value.Num(call.operand(0).shape().rank())),
            Builtin.withValue(
                            "dim(a, axis)",
                            "That dimension, as a size.",
                            call -> size(call.with(List.of(call.operand(0).unlabelled(), call.operand(1)))))
                    .taking(Value.Labels.class));

    private ShapeBuiltins() {}

    private static boolean isLast(Arguments call, int position) {
        return position == call.count() - 1;
    }

    private static Variable stack(Arguments call) {
        List<Operand> parts = call.operands(0, call.count() - 1);
        Variable rows = Stacking.rows(
                call.steps(),
                parts,
                call.span(),
                (first, other) ->
                        call.mismatch("cannot stack shapes " + first.shape() + " and " + other.shape(), first, other));
        int axis = call.with(List.of(parts.getFirst().with(rows), call.operand(call.count() - 1)))
                .axis(1, 0);
        List<Integer> axes = new ArrayList<>(rows.shape().axes());
        axes.add(axis, axes.removeFirst());
        return axis == 0
                ? rows
                : call.compute(
                        new Operation.Permute(List.copyOf(axes)), rows.shape().select(axes), rows);
    }

    private static Variable transpose(Arguments call) {
        Variable tensor = call.tensor(0, 2);
        return swapped(call, tensor, tensor.rank() - 2, tensor.rank() - 1);
    }

    static Variable swapped(Arguments call, Variable tensor, int one, int other) {
        List<Integer> axes = new ArrayList<>(tensor.shape().axes());
        Collections.swap(axes, one, other);
        return one == other
                ? tensor
                : call.compute(
                        new Operation.Permute(List.copyOf(axes)), tensor.shape().select(axes), tensor);
    }

    /** A part along one axis, which is known to be in bounds. */
    static Variable range(Arguments call, Variable tensor, int along, Dim start, Dim length) {
        List<Operation.Cut> cuts =
                Each.map(tensor.shape().axes(), axis -> new Operation.Cut(axis == along ? start : Dim.ZERO, 1));
        return call.compute(new Operation.Slice(cuts), tensor.shape().with(along, length), tensor);
    }

    private static Variable pad(Arguments call) {
        int axis = call.axis(1, 0);
        IntFunction<Dim> count =
                index -> new Sizes(call.steps(), call.operand(index).span())
                        .dimension(call.operand(index).size("pad: a count"), "pad");
        Variable value = call.count() < 5
                ? call.compute(new Operation.Fill(0), Shape.SCALAR)
                : call.steps()
                        .scalar(call.operand(4), "mg.pad: the value does not have one element at runtime")
                        .orElseThrow(() -> call.mismatch(
                                "pad needs a single value, not shape "
                                        + call.operand(4).shape(),
                                call.operand(4)));
        return padded(call, call.tensor(0), axis, count.apply(2), count.apply(3), value);
    }

    static Variable padded(Arguments call, Variable tensor, int axis, Dim before, Dim after, Variable value) {
        Sizes sizes = new Sizes(call.steps(), call.span());
        Dim length = sizes.apply(SizeOperator.ADD, sizes.apply(SizeOperator.ADD, before, tensor.dim(axis)), after);
        Function<Dim, Variable> margin =
                count -> call.compute(new Operation.Broadcast(), tensor.shape().with(axis, count), value);
        return call.compute(
                new Operation.Concat(axis),
                tensor.shape().with(axis, sizes.dimension(length, call.name())),
                margin.apply(before),
                tensor,
                margin.apply(after));
    }

    private static Variable permute(Arguments call) {
        Operand operand = call.operand(0);
        Shape shape = operand.shape();
        if (call.count() - 1 != shape.rank()) {
            throw new Rejection(
                            Problem.BAD_AXIS,
                            call.span(),
                            "permute: shape " + shape + " needs " + Counts.of(shape.rank(), "axis") + ", got "
                                    + (call.count() - 1))
                    .showing(operand);
        }
        List<Integer> axes = call.distinctAxes(call.operands(1, call.count()), operand);
        return call.compute(new Operation.Permute(axes), shape.select(axes), call.tensor(0));
    }

    private static Variable squeeze(Arguments call) {
        int axis = call.axis(1, 0);
        Shape shape = call.operand(0).shape();
        if (call.steps()
                .agree(Dim.ONE, shape.dim(axis), call.span(), call.differ(shape, shape.with(axis, Dim.ONE)))
                .isEmpty()) {
            throw call.mismatch(
                    "squeeze: axis " + axis + " of shape " + shape + " does not have size 1", call.operand(0));
        }
        return call.compute(new Operation.Reshape(), shape.take(axis).concat(shape.drop(axis + 1)), call.tensor(0));
    }

    private static Variable reshape(Arguments call) {
        Shape from = call.operand(0).shape();
        Sizes sizes = new Sizes(call.steps(), call.span());
        Dim before = sizes.count(from);
        Shape to = newShape(call, before);
        Dim after = sizes.count(to);
        Supplier<Failure> failure =
                () -> Failure.of("mg.reshape: element counts differ at runtime", "shapes ", from, " and ", to);
        if (!call.steps().require(Condition.equal(before, after), call.span(), failure)) {
            throw call.mismatch(
                    "cannot reshape " + from + " (" + before + " elements) to " + to + " (" + after + " elements)",
                    call.operand(0));
        }
        return call.compute(new Operation.Reshape(), to, call.tensor(0));
    }

    private static Shape newShape(Arguments call, Dim elements) {
        List<Integer> open = Each.positions(
                call.operands(1, call.count()), dim -> dim.value().equals(new Value.Num(-1)));
        if (open.size() > 1) {
            throw new Rejection(
                    Problem.BAD_DIMENSION,
                    call.written(open.get(1) + 1).span(),
                    "reshape: only one dimension may be -1");
        }
        Shape given = Steps.withinLimits(
                new Shape(IntStream.range(1, call.count())
                        .mapToObj(i -> open.contains(i - 1) ? Dim.ONE : call.dimension(i))
                        .toList()),
                call.span());
        if (open.isEmpty()) {
            return given;
        }
        Sizes sizes = new Sizes(call.steps(), call.span());
        Dim others = sizes.count(given);
        if (elements.isStatic() && others.isStatic() && (others.is(0) || elements.value() % others.value() != 0)) {
            throw call.mismatch(
                    "cannot reshape " + call.operand(0).shape() + " (" + elements
                            + " elements): the other dimensions make " + others + ", which does not divide that",
                    call.operand(0));
        }
        return given.with(open.getFirst(), sizes.apply(SizeOperator.FLOORDIV, elements, others));
    }

    private static Variable broadcast(Arguments call) {
        Operand operand = call.operand(0);
        Shape from = operand.shape();
        Shape to = call.shape(1);
        String refusal = "cannot broadcast shape " + from + " to " + to + ": ";
        if (from.rank() != 0 && from.rank() != to.rank()) {
            throw call.mismatch(refusal + "ranks " + from.rank() + " and " + to.rank() + " differ", operand);
        }
        Shape result = to;
        for (int axis = 0; axis < from.rank(); axis++) {
            Dim dim = from.dim(axis);
            Dim wanted = to.dim(axis);
            if (!dim.is(1)) {
                result = result.with(
                        axis,
                        call.steps()
                                .agree(wanted, dim, call.span(), call.differ(from, to))
                                .orElseThrow(() -> call.mismatch(
                                                refusal + "dimension " + dim + " is neither 1 nor " + wanted, operand)
                                        .tracing(dim, wanted)));
            }
        }
        return call.compute(
                new Operation.Broadcast(), result, call.steps().respell(operand, Elementwise.respelled(from, result)));
    }

    private static Variable concat(Arguments call) {
        int axis = call.axis(call.count() - 1, 0);
        List<Operand> parts = call.operands(0, call.count() - 1);
        Operand first = parts.getFirst();
        if (parts.size() == 1 && (call.written(0) instanceof Expr.Stack || call.written(0) instanceof Expr.Numerals)) {
            throw new Rejection(
                            Problem.LONE_CONCAT,
                            first.span(),
                            "the brackets stack these into one tensor of shape " + first.shape()
                                    + ", so concat joins nothing")
                    .hint("write concat(a, b, axis)");
        }
        Sizes sizes = new Sizes(call.steps(), call.span());
        Shape common = first.shape();
        Dim length = Dim.ZERO;
        for (Operand part : parts) {
            common = agreeExceptAlong(call, axis, "concatenate", common, first, part);
            length = sizes.apply(SizeOperator.ADD, length, part.shape().dim(axis));
        }
        List<Variable> tensors = new ArrayList<>();
        for (Operand part : parts) {
            tensors.add(
                    call.steps().respell(part, common.with(axis, part.shape().dim(axis))));
        }
        return call.steps()
                .compute(
                        new Operation.Concat(axis),
                        common.with(axis, sizes.dimension(length, "concat")),
                        call.span(),
                        tensors);
    }

    /** What {@code common}, which comes from {@code first}, and the other's shape agree on. One axis is left alone. */
    static Shape agreeExceptAlong(Arguments call, int free, String verb, Shape common, Operand first, Operand other) {
        Shape shape = other.shape();
        Supplier<String> refusal =
                () -> "cannot " + verb + " shapes " + common + " and " + shape + " along axis " + free + ": ";
        if (shape.rank() != common.rank()) {
            throw call.mismatch(
                    refusal.get() + "ranks " + common.rank() + " and " + shape.rank() + " differ", first, other);
        }
        Shape agreed = common;
        for (int axis = 0; axis < shape.rank(); axis++) {
            Dim a = common.dim(axis);
            Dim b = shape.dim(axis);
            if (axis != free) {
                agreed = agreed.with(
                        axis,
                        call.steps()
                                .agree(a, b, call.span(), call.differ(first.shape(), shape))
                                .orElseThrow(() -> call.mismatch(
                                                refusal.get() + "dimensions " + a + " and " + b + " differ",
                                                first,
                                                other)
                                        .tracing(a, b)));
            }
        }
        return agreed;
    }

    private static Value size(Arguments call) {
        return new Value.Size(call.operand(0).shape().dim(call.axis(1, 0)));
    }
}
