package org.mg.codegen.backend.gpu;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** The main loop of a tiled product, which takes two panels through shared memory and multiplies them. */
sealed interface ProductLoop permits MultiplyAddLoop, TensorCoreLoop {
    /** The slices from the term {@code first} on, a {@code step} apart. */
    record Slices(Val first, Val end, Val step) {}

    /** In a block. */
    int threads();

    /** For the kernel's header comment. */
    String text();

    /** The cell says which buffer is next, from 0. It goes on from tile to tile, as slow threads may still be reading the last. */
    ThreadTile multiply(Panel left, Panel right, Slices slices, Code.Cell buffer);
}
