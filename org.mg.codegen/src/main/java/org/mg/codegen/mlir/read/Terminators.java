package org.mg.codegen.mlir.read;

import java.util.List;
import org.mg.codegen.mlir.syntax.Operation;
import org.mg.codegen.mlir.syntax.Region;
import org.mg.codegen.mlir.syntax.Type;
import org.mg.codegen.mlir.syntax.Value;

/** The rule for how a region ends. */
final class Terminators {
    private Terminators() {}

    static Operation of(Operation owner, Region region, String name, List<Type> types) {
        if (region.operations().isEmpty()
                || !region.operations().getLast().name().equals(name)) {
            throw owner.error("is missing the " + name + " that must end its region");
        }
        Operation end = region.operations().getLast();
        end.requireCounts(types.size(), 0);
        if (!Value.types(end.operands()).equals(types) || end.region().isPresent()) {
            throw end.error("gives " + Value.types(end.operands()) + ", which does not fit the " + types + " that '"
                    + owner.name() + "' needs");
        }
        return end;
    }
}
