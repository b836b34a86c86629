package org.mg.codegen.cpu;

import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.Size;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Val;

/** The counters from {@code from} up to {@code to}. */
record Range(Val from, Val to) {
    static List<Range> whole(Frame frame, List<Size> extents) {
        return extents.stream()
                .map(extent -> new Range(Val.of(0), frame.size(extent)))
                .toList();
    }

    /** Nested loops over some of a box's ranges, the first outermost. The body gets the point with their counters set. */
    static void loops(Code code, List<Range> box, List<Integer> loops, List<Val> point, Consumer<List<Val>> body) {
        if (loops.isEmpty()) {
            body.accept(point);
            return;
        }
        int loop = loops.getFirst();
        code.loop(
                box.get(loop).from,
                box.get(loop).to,
                Val.of(1),
                counter -> loops(code, box, loops.subList(1, loops.size()), Frame.with(point, loop, counter), body));
    }
}
