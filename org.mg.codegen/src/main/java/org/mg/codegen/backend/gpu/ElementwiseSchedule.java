package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Val;

/** For a nest with no reduction: neighbouring threads write neighbouring elements. */
record ElementwiseSchedule(Nest nest) implements GridSchedule {
    @Override
    public List<GridKernel> passes() {
        FlatLoops loops = FlatLoops.parallel(nest);
        return List.of(GridKernel.overItems("elementwise", loops.count(), (threads, item) -> {
            Frame frame = threads.frame();
            List<Val> point = loops.locate(threads, item);
            frame.write(nest, point, input -> frame.scalar(input, point));
        }));
    }
}
