package org.mg.codegen.backend.gpu;

import org.mg.codegen.backend.kernel.Nest;

/**
 * One side of a tiled product.
 *
 * @param own the parallel loops that only this factor varies with: the product's rows, or its columns
 * @param tile how many of their points a block takes
 */
record Factor(Nest.Load load, FlatLoops own, int tile) {
    SizeFormula tiles() {
        return own.count().divideUp(tile);
    }
}
