package org.mg.codegen.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Val;
import org.mg.dsl.util.Each;

/** Some of a nest's loops, taken as one: their points are numbered, and the last loop runs fastest. */
record Loops(Nest nest, List<Integer> loops) {
    static Loops parallel(Nest nest) {
        return parallel(nest, _ -> true);
    }

    static Loops parallel(Nest nest, IntPredicate which) {
        return of(nest, IntStream.range(0, nest.parallel()).filter(which));
    }

    static Loops reductions(Nest nest) {
        return of(nest, IntStream.range(nest.parallel(), nest.depth()));
    }

    static Loops of(Nest nest, IntStream loops) {
        return new Loops(nest, loops.boxed().toList());
    }

    Amount count() {
        return extents().stream().reduce(Amount.of(1), Amount::times);
    }

    /** The point of this number, at which the nest's other loops stand at 0. */
    List<Val> locate(Threads threads, Val number) {
        return locate(threads, number, Collections.nCopies(nest.depth(), Val.of(0)));
    }

    /** The point with these loops moved to this number. */
    List<Val> locate(Threads threads, Val number, List<Val> point) {
        List<Val> moved = new ArrayList<>(point);
        List<Val> counters = threads.digits(number, extents());
        IntStream.range(0, loops.size()).forEach(i -> moved.set(loops.get(i), counters.get(i)));
        return moved;
    }

    Val number(Frame frame, List<Val> point) {
        Val number = Val.of(0);
        for (int loop : loops) {
            number = frame.code()
                    .add(frame.code().mul(number, frame.size(nest.extents().get(loop))), point.get(loop));
        }
        return number;
    }

    private List<Amount> extents() {
        return Each.map(loops, loop -> Amount.of(nest.extents().get(loop)));
    }
}
