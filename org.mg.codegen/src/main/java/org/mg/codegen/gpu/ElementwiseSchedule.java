package org.mg.codegen.gpu;

import java.util.List;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Val;

/** For a nest with no reduction: neighbouring threads write neighbouring elements. */
record ElementwiseSchedule(Nest nest) implements Schedule {
    @Override
    public List<Pass> passes() {
        Loops loops = Loops.parallel(nest);
        return List.of(Pass.overItems("elementwise", loops.count(), (threads, item) -> {
            Frame frame = threads.frame();
            List<Val> point = loops.locate(threads, item);
            frame.write(nest, point, input -> frame.scalar(input, point));
        }));
    }
}
