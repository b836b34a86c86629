package org.mg.codegen.cpu;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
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

    /** A loop whose body gets so many counters at a time, and then single ones. The range holds a whole number of steps. */
    void unrolled(Code code, int step, int times, Consumer<List<Val>> body) {
        Val stride = Val.of((long) step * times);
        Val end = times == 1 ? to : code.sub(to, code.rem(code.sub(to, from), stride));
        code.loop(
                from,
                end,
                stride,
                first -> body.accept(IntStream.range(0, times)
                        .mapToObj(i -> code.add(first, Val.of((long) i * step)))
                        .toList()));
        code.loop(end, to, Val.of(step), counter -> body.accept(List.of(counter)));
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
