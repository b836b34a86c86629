package org.mg.codegen.mlir.read;

import java.util.List;
import org.mg.codegen.mlir.syntax.AffineMap;

/**
 * What a structured operation says, whether it is named or generic. Nothing after this knows the name.
 *
 * @param maps for each input, and then for each output
 * @param isReduction for each loop
 * @param yields the value for each output
 */
record StructuredOp(List<AffineMap> maps, List<Boolean> isReduction, List<Term> yields) {
    int depth() {
        return isReduction.size();
    }

    int inputs() {
        return maps.size() - yields.size();
    }
}
