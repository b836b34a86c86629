package org.mg.codegen.backend.gpu;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/** The shared memory through which a kernel's products pass their two factors, and which of its buffers is next. */
record Staging(ProductLoop loop, Val left, Val right, Code.Cell buffer) {
    /** For tiles up to this size. */
    static Staging of(Threads threads, ProductLoop loop, int height, int width) {
        return new Staging(
                loop,
                loop.allocate(threads, height, loop.buffers()),
                loop.allocate(threads, width, loop.buffers()),
                threads.code().cell(new Val.Whole(0, Type.I32)));
    }
}
