package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/**
 * For a reduction into a tensor's existing elements. Each element has one owner, a thread that reads all the indices in
 * order and adds what falls to it. So the sums are those of a plain loop, and need no atomic update.
 */
record ScatterSchedule(Nest nest) implements GridSchedule {
    private static final int MAX_OWNERS = 64;

    /** Each owner reads every index, which pays only if it also has some terms to add. */
    private static final int TERMS_PER_OWNER = 4;

    @Override
    public List<GridKernel> passes() {
        return List.of(GridKernel.overItems("scatter", items(), this::run));
    }

    @Override
    public SizeFormula items() {
        return SizeFormula.of(owners()).times(FlatLoops.parallel(nest).count());
    }

    /** For each point of the parallel loops. */
    private int owners() {
        return nest.output().lookup().isEmpty()
                ? 1
                : FlatLoops.reductions(nest).count().divideUp(TERMS_PER_OWNER).powerOfTwoUpTo(MAX_OWNERS);
    }

    private void run(Threads threads, Val item) {
        Frame frame = threads.frame();
        FlatLoops columns = FlatLoops.parallel(nest);
        FlatLoops terms = FlatLoops.reductions(nest);
        List<Val> ownerAndColumn = threads.digits(item, List.of(SizeFormula.of(owners()), columns.count()));
        List<Val> column = columns.locate(threads, ownerAndColumn.getLast());
        frame.code().loop(threads.value(terms.count()), term -> {
            List<Val> point = terms.locate(threads, term, column);
            frame.code()
                    .when(
                            owns(frame, ownerAndColumn.getFirst(), point),
                            () -> frame.write(nest, point, input -> frame.scalar(input, point)));
        });
    }

    private Val owns(Frame frame, Val owner, List<Val> point) {
        if (owners() == 1) {
            return Val.of(true);
        }
        Code code = frame.code();
        Val index = frame.index(nest.output().lookup().orElseThrow(), point);
        return code.eq(code.and(index, Val.of(owners() - 1L)), owner);
    }
}
