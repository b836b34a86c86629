package org.mg.codegen.passes;

import java.util.List;
import java.util.OptionalInt;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;

/** What {@link RowFusion} may put into one kernel, which depends on the kind of processor. */
interface RowRule {
    /** How many loops of the stage are rows, if a group can start with it. */
    OptionalInt opens(Generic stage);

    /** Whether a stage that has the group's rows may follow it. */
    boolean admits(List<Generic> group, int shared, Generic stage, Equalities equalities);

    /** Whether a stage may read this of what the writer, of the same group, has computed. */
    boolean mayRead(Access read, Generic writer, int shared);

    static int rowLoops(Generic stage) {
        return stage.reduces() ? stage.parallel() : stage.parallel() - 1;
    }

    /** Whether the stage, run for one row at a time, still walks along memory. */
    static boolean worksByRows(Generic stage, int shared) {
        if (stage.parallel() < shared || stage.destination().isPresent() || stage.isMatrixProduct()) {
            return false;
        }
        return stage.extents().size() <= shared || walksAlongMemory(stage);
    }

    static boolean walksAlongMemory(Generic stage) {
        int last = stage.extents().size() - 1;
        return stage.reads().stream().allMatch(read -> !read.uses(last) || isContiguous(read, last));
    }

    private static boolean isContiguous(Access access, int loop) {
        int axis = access.tensor().rank() - 1;
        while (axis > 0 && access.tensor().dim(axis).is(1)) {
            axis--;
        }
        return access.indices().get(axis).uses(loop);
    }
}
