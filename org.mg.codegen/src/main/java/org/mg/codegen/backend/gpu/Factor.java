package org.mg.codegen.backend.gpu;

import org.mg.codegen.backend.kernel.Nest;

/**
 * One side of a tiled product.
 *
 * @param own the parallel loops that only this factor varies with: the product's rows, or its columns
 * @param threads how many of a block's threads lie along those
 * @param perThread how many of their points each thread keeps totals for
 */
record Factor(Nest.Load load, FlatLoops own, int threads, int perThread) {
    /** The points of its own loops that a block takes. */
    int tile() {
        return threads * perThread;
    }

    SizeFormula tiles() {
        return own.count().divideUp(tile());
    }
}
