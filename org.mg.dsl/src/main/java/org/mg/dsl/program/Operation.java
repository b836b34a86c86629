package org.mg.dsl.program;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.shape.Dim;

/**
 * How a tensor is computed from others. The result's shape is given with it, and dimensions that must agree are
 * equal polynomials: where that took a run-time check, a {@link Respell} stands between.
 */
public sealed interface Operation {
    record Literal(ImmutableDoubleArray values) implements Operation {}

    /** The values of a table, row by row. */
    record Stored(StoredTable table) implements Operation {}

    /** One number everywhere. */
    record Fill(double value) implements Operation {}

    record FromSize(Dim size) implements Operation {}

    /** The value of a {@code param} that is no string, with rank 0. */
    record Setting(Parameter parameter) implements Operation {}

    /** Each element is its own index along the axis. */
    record Iota(int axis) implements Operation {}

    record Eye() implements Operation {}

    /** A {@link Fill} or a {@link FromSize} that is only shown, and so keeps f64's digits in any precision. */
    record Exact(Operation number) implements Operation {}

    /** The gap between 1 and the next value in the program's precision, with rank 0. */
    record Epsilon() implements Operation {}

    /** The draw at each row-major position. Unless the seed is a size, it is the operand, of rank 0. */
    record Random(ScalarFunction draw, Optional<Dim> seed) implements Operation {}

    /** The same elements under another spelling of the shape, or as a binding of their own. */
    record Respell() implements Operation {}

    record StopGradient() implements Operation {}

    /** Operands of rank 0, and their dimensions of a static 1, stretch. */
    record Elementwise(ScalarFunction function) implements Operation {}

    /** The axes stay with size 1, unless the result has rank 0. */
    record Reduce(Reduction reduction, List<Integer> axes) implements Operation {}

    /** The first index of the maximum or minimum, or of a NaN. */
    record ArgReduce(Reduction reduction, int axis) implements Operation {}

    /** A sum of products, with a label for each axis. Labels that the output lacks are summed, lowest outermost. */
    record Einsum(List<List<Integer>> inputs, List<Integer> output) implements Operation {}

    record Reshape() implements Operation {}

    record Permute(List<Integer> axes) implements Operation {}

    record Broadcast() implements Operation {}

    /** Along a new first axis. */
    record Stack() implements Operation {}

    record Concat(int axis) implements Operation {}

    /** One cut for each axis of the operand. */
    record Slice(List<Cut> cuts) implements Operation {}

    /** A range, whose length is the result's dimension; or with a step of 0, a single index. */
    record Cut(Dim start, long step) {
        public boolean isRange() {
            return step != 0;
        }
    }

    /**
     * Sliding windows over all axes but the first and the last. Each of those becomes two: which window, and where in it.
     * So {@code result[n, i, j, c]} is {@code a[n, stride * i + j, c]}.
     */
    record Windows(long stride) implements Operation {}

    /** Of a tensor and its new row. */
    record Put(Dim index) implements Operation {}

    /** Of a tensor and indices. */
    record Take() implements Operation {}

    record TakeAlong(int axis) implements Operation {}

    /** Of a tensor, indices, and rows to add there. */
    record ScatterAdd() implements Operation {}

    record OneHot() implements Operation {}

    default boolean passesGradientTo(int operand) {
        return switch (this) {
            case Elementwise(ScalarFunction function) -> function.passesGradientTo(operand);
            case Take _, TakeAlong _ -> operand == 0;
            case ScatterAdd _ -> operand != 1;
            case StopGradient _, ArgReduce _, OneHot _, Random _ -> false;
            default -> true;
        };
    }
}
