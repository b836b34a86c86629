package org.mg.codegen.backend.gpu;

import java.util.Optional;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/** The main loop of a tiled product, which takes two panels through shared memory and multiplies them. */
sealed interface ProductLoop permits MultiplyAddLoop, TensorCoreLoop {
    /** The slices from the term {@code first} on, a {@code step} apart. */
    record Slices(Val first, Val end, Val step) {}

    /** A factor's place in shared memory. Without a panel to bring them in, all its slices are there already, in order. */
    record Side(Val memory, int tile, Optional<Panel> panel) {
        static Side of(Panel panel, Val memory) {
            return new Side(memory, panel.factor().tile(), Optional.of(panel));
        }

        /** Where the slice that starts at this term lies, if the buffer is the current one. */
        Val slice(Code code, Slices slices, Val term, Val buffer) {
            return panel.isPresent()
                    ? buffer
                    : code.div(code.resize(code.sub(term, slices.first), Type.I32), Val.of(Panel.DEPTH));
        }
    }

    /** In a block. */
    int threads();

    /** For the kernel's header comment. */
    String text();

    /** How many slices of a panel are in shared memory at once. */
    int buffers();

    /** The elements from one term of a tile to the next. */
    int pitch(int tile);

    default Val allocate(Threads threads, int tile, int slices) {
        return threads.sharedMemory(slices * Panel.DEPTH * pitch(tile));
    }

    Val address(Code code, Side side, Val slice, Val term, Val place);

    /** This thread's totals, all 0. */
    ThreadTile start(Threads threads);

    /**
     * Adds to the totals. The right side has a panel. The cell says which buffer is next, from 0. It goes on from tile to
     * tile, as slow threads may still be reading the last.
     */
    void multiply(ThreadTile tile, Side left, Side right, Slices slices, Code.Cell buffer);
}
