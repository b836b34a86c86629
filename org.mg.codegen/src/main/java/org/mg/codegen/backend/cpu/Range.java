package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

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

    /** The first part, which is as many whole steps as the range holds. The step is a power of two. */
    Range wholeSteps(Code code, int step) {
        return new Range(from, code.sub(to, code.and(code.sub(to, from), Val.of(step - 1))));
    }

    /** Runs {@code body} on the {@link #wholeSteps}, and gives what is left. */
    Range steps(Code code, int step, Tuning tuning, Consumer<Val> body) {
        Range whole = wholeSteps(code, step);
        tuning.loop(code, whole, step, body);
        return new Range(whole.to, to);
    }

    /** Vectors for the bulk of the range, and for the rest a part of one, or else single elements. The body gets each step's first counter. */
    void cover(Code code, int lanes, Tuning tuning, BiConsumer<Val, Lanes> body) {
        Range rest = steps(code, lanes, tuning, counter -> body.accept(counter, Lanes.all(code, lanes)));
        Val left = code.and(code.sub(to, from), Val.of(lanes - 1));
        if (lanes > 1 && Lanes.takesPart(code, lanes, left)) {
            code.when(code.lt(Val.of(0), left), () -> body.accept(rest.from, new Lanes(code, lanes, left)));
        } else if (lanes > 1) {
            rest.steps(code, 1, Tuning.NONE, counter -> body.accept(counter, Lanes.all(code, 1)));
        }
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
                counter -> loops(code, box, loops.subList(1, loops.size()), Each.with(point, loop, counter), body));
    }
}
