package org.mg.dsl.check.builtins;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** The built-ins that take indices. */
final class IndexBuiltins {
    static final List<Builtin> ALL = List.of(
            Builtin.of(
                            "take(a, idx)",
                            "The rows of `a` at the indices `idx`. The shape is that of `idx`, then the other axes of `a`.",
                            IndexBuiltins::take)
                    .moving((_, position) -> position == 0)
                    .overFields((_, position) -> position == 1),
            Builtin.of(
                    "take_along(a, idx, axis)",
                    "For each element of `idx`, the element of `a` at that index along the axis. The other dimensions agree.",
                    IndexBuiltins::takeAlong),
            Builtin.of("scatter_add(a, idx, rows)", """
                    `a` with `rows[j]` added to `a[idx[j]]`, also where an index repeats. A single value serves for all rows.

                    Example: `scatter_add(zeros(3), [2, 0, 2], 1)` gives `[1, 0, 2]`.""", IndexBuiltins::scatterAdd),
            Builtin.of(
                    "one_hot(idx, n)",
                    "For each index, `n` zeros with a 1 at that index, along a new last axis.",
                    IndexBuiltins::oneHot),
            Builtin.of(
                            "put(a, i, value)",
                            "`a` with `a[i]` replaced. In place when the old `a` is not used again.",
                            IndexBuiltins::put)
                    .moving((_, position) -> position != 1)
                    .overFields((call, position) -> position == 1
                            || (position == 2
                                    && call.operand(2).value().tensors().isEmpty())));

    private IndexBuiltins() {}

    private static Variable take(Arguments call) {
        Variable table = call.tensor(0, 1);
        Variable indices = checked(call, call.tensor(1), table.dim(0));
        return call.compute(
                new Operation.Take(), indices.shape().concat(table.shape().drop(1)), table, indices);
    }

    private static Variable takeAlong(Arguments call) {
        int axis = call.axis(2, 0);
        Operand table = call.operand(0);
        Operand indices = call.operand(1);
        Shape common = ShapeBuiltins.agreeExceptAlong(call, axis, "match", table.shape(), table, indices);
        Shape result = common.with(axis, indices.shape().dim(axis));
        return call.compute(
                new Operation.TakeAlong(axis),
                result,
                call.steps().respell(table, common),
                checked(call, call.steps().respell(indices, result), common.dim(axis)));
    }

    private static Variable scatterAdd(Arguments call) {
        Variable table = call.tensor(0, 1);
        Variable indices = checked(call, call.tensor(1), table.dim(0));
        Shape needed = indices.shape().concat(table.shape().drop(1));
        Variable rows = fitted(call, call.operand(2), needed)
                .orElseThrow(() -> call.mismatch(
                        "scatter_add: indices of shape " + indices.shape() + " into shape " + table.shape()
                                + " need rows of shape " + needed + ", not "
                                + call.operand(2).shape(),
                        call.operand(0),
                        call.operand(1),
                        call.operand(2)));
        return call.compute(new Operation.ScatterAdd(), table.shape(), table, indices, rows);
    }

    /** The value in this shape, if it has that or rank 0. */
    private static Optional<Variable> fitted(Arguments call, Operand value, Shape shape) {
        return value.shape().rank() == 0
                ? Optional.of(call.compute(
                        new Operation.Broadcast(), shape, call.steps().tensor(value)))
                : call.steps()
                        .agree(shape, value.shape(), call.span(), call.differ(shape, value.shape()))
                        .map(_ -> call.steps().respell(value, shape));
    }

    private static Variable oneHot(Arguments call) {
        Dim classes = call.dimension(1);
        Variable indices = checked(call, call.tensor(0), classes);
        return call.compute(new Operation.OneHot(), indices.shape().concat(Shape.of(classes)), indices);
    }

    private static Variable checked(Arguments call, Variable indices, Dim extent) {
        Indexing.requireIndices(call.steps(), indices, extent, call.name(), call.span());
        return indices;
    }

    private static Variable put(Arguments call) {
        Variable tensor = call.tensor(0, 1);
        Indexing.Position position = new Indexing.Position(call.written(1), call.operand(1));
        Dim index = new Indexing(call.steps(), call.operand(0)).index(position, tensor.dim(0), "put");
        Operand value = call.operand(2);
        Shape row = tensor.shape().drop(1);
        Variable replacement = fitted(call, value, row)
                .orElseThrow(() -> call.mismatch(
                        "cannot put shape " + value.shape() + " into " + tensor.shape() + ", whose rows have shape "
                                + row,
                        call.operand(0),
                        value));
        return call.compute(new Operation.Put(index), tensor.shape(), tensor, replacement);
    }
}
