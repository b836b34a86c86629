package org.mg.codegen.mlir.read;

import java.util.List;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;

/** The rule for how a region ends. */
final class Terminators {
    private Terminators() {}

    static MlirOp of(MlirOp owner, MlirRegion region, String name, List<MlirType> types) {
        if (region.operations().isEmpty()
                || !region.operations().getLast().name().equals(name)) {
            throw owner.error("is missing the " + name + " that must end its region");
        }
        MlirOp end = region.operations().getLast();
        end.requireCounts(types.size(), 0);
        if (!MlirValue.types(end.operands()).equals(types) || end.region().isPresent()) {
            throw end.error("gives " + MlirValue.types(end.operands()) + ", which does not fit the " + types + " that '"
                    + owner.name() + "' needs");
        }
        return end;
    }
}
