package org.mg.codegen.passes;

import java.util.List;
import java.util.OptionalInt;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * GPU threads keep a row in their registers, so a stage reads the others only at its own point. Any reduction, a matrix
 * product too, can be followed by an epilogue: stages that compute one value from each of its totals.
 */
record GpuRows() implements RowRule {
    /** A row is one block's work. A few long rows are better left to kernels that share each among many blocks. */
    private static final long FEW_ROWS = 64;

    private static final long LONG_ROW = 16_384;

    @Override
    public OptionalInt opens(Generic stage) {
        int shared = RowRule.rowLoops(stage);
        boolean opens = stage.reduces() ? stage.destination().isEmpty() : shared >= 0 && goesAlongRows(stage, shared);
        return opens ? OptionalInt.of(shared) : OptionalInt.empty();
    }

    @Override
    public boolean admits(List<Generic> group, int shared, Generic stage, Equalities equalities) {
        if (Each.any(
                stage.indexReads(),
                read -> Each.any(group, other -> other.result().equals(read.tensor())))) {
            return false;
        } else if (stage.extents().size() == shared) {
            return stage.destination().isEmpty();
        }
        Generic head = group.getFirst();
        return goesAlongRows(head, shared)
                && goesAlongRows(stage, shared)
                && equalities
                        .simplify(head.extents().getLast())
                        .equals(equalities.simplify(stage.extents().getLast()));
    }

    @Override
    public boolean mayRead(Access read, Generic writer, int shared) {
        return read.equals(writer.output());
    }

    private static boolean goesAlongRows(Generic stage, int shared) {
        if (stage.extents().size() != shared + 1 || !RowRule.worksByRows(stage, shared)) {
            return false;
        }
        Shape rows = new Shape(stage.extents().subList(0, shared));
        Dim length = stage.extents().getLast();
        boolean isLong = length.isStatic() ? length.value() > LONG_ROW : shared == 0;
        return !(isLong && rows.isStatic() && rows.staticCount() < FEW_ROWS);
    }
}
