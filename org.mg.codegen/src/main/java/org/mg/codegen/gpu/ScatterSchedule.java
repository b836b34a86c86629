package org.mg.codegen.gpu;

import java.util.List;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Val;

/**
 * For a reduction into a tensor's existing elements. Each element has one owner, a thread that reads all the indices in
 * order and adds what falls to it. So the sums are those of a plain loop, and need no atomic update.
 */
record ScatterSchedule(Nest nest) implements Schedule {
    private static final int MAX_OWNERS = 64;

    /** Each owner reads every index, which pays only if it also has some terms to add. */
    private static final int TERMS_PER_OWNER = 4;

    @Override
    public List<Pass> passes() {
        return List.of(Pass.overItems("scatter", items(), this::run));
    }

    @Override
    public Amount items() {
        return Amount.of(owners()).times(Loops.parallel(nest).count());
    }

    /** For each point of the parallel loops. */
    private int owners() {
        return nest.output().lookup().isEmpty()
                ? 1
                : Loops.reductions(nest).count().divideUp(TERMS_PER_OWNER).powerOfTwoUpTo(MAX_OWNERS);
    }

    private void run(Threads threads, Val item) {
        Frame frame = threads.frame();
        Loops columns = Loops.parallel(nest);
        Loops terms = Loops.reductions(nest);
        List<Val> ownerAndColumn = threads.digits(item, List.of(Amount.of(owners()), columns.count()));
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
