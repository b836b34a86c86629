package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** Several loops flattened into one index, in row-major order, so that threads can count through them. */
record FlatLoops(Nest nest, List<Integer> loops) {
    static FlatLoops parallel(Nest nest) {
        return parallel(nest, _ -> true);
    }

    static FlatLoops parallel(Nest nest, IntPredicate which) {
        return of(nest, IntStream.range(0, nest.parallel()).filter(which));
    }

    static FlatLoops reductions(Nest nest) {
        return of(nest, IntStream.range(nest.parallel(), nest.depth()));
    }

    static FlatLoops of(Nest nest, IntStream loops) {
        return new FlatLoops(nest, loops.boxed().toList());
    }

    SizeFormula count() {
        return extents().stream().reduce(SizeFormula.of(1), SizeFormula::times);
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

    private List<SizeFormula> extents() {
        return Each.map(loops, loop -> SizeFormula.of(nest.extents().get(loop)));
    }
}
