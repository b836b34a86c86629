package org.mg.codegen.backend.cpu;

import java.util.Collections;
import java.util.List;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** How a CPU kernel's work is cut into numbered pieces. The runtime's threads may run them in any order. */
interface Schedule {
    /** Emits what works out the pieces. What it gives, the plan, is passed to the methods below. */
    List<Val> plan(Frame frame);

    Val pieces(Frame frame, List<Val> plan);

    /** In simple operations, as an f64. */
    Val work(Frame frame);

    /** The elements of working memory that a thread needs. */
    default Val scratch(Frame frame, List<Val> plan) {
        return Val.of(0);
    }

    void run(Frame frame, List<Val> plan, Val piece);

    /** Emits what comes after all the pieces. */
    default void finish(Frame frame, List<Val> plan) {}

    static Val work(Frame frame, Nest nest, double costOfPoint) {
        Code code = frame.code();
        return code.mul(code.toDouble(frame.count(nest.extents())), Val.real(costOfPoint));
    }

    static List<Val> origin(Nest nest) {
        return Collections.nCopies(nest.depth(), Val.of(0));
    }
}
