package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** The general schedule, for a kernel of one loop nest: each piece is a tile of its parallel loops. */
record TiledSchedule(Nest nest, VectorPlan plan) implements Schedule {
    static final long POINTS_PER_PIECE = 16_384;

    /** When columns are summed, this many of them stay in the first-level cache while the rows pass by. */
    private static final long SUMMED_COLUMNS = 512;

    /** A transposed input is read in strips one cache line wide, so that each of its lines is fetched once. */
    private static final long TRANSPOSED_ROWS = 256;

    private static final long TRANSPOSED_COLUMNS = 8;

    @Override
    public Val pieces(Frame frame) {
        return tiles(frame).count();
    }

    @Override
    public Val work(Frame frame) {
        return Schedule.work(frame, nest, nest.cost());
    }

    @Override
    public void run(Frame frame, Val piece) {
        List<Range> box = new ArrayList<>(tiles(frame).box(piece));
        box.addAll(Range.whole(frame, reductions()));
        new NestEmitter(frame, nest, plan, box).emit(Schedule.origin(nest), 0);
    }

    private List<Size> reductions() {
        return nest.extents().subList(nest.parallel(), nest.depth());
    }

    private Tiles tiles(Frame frame) {
        Code code = frame.code();
        Map<Integer, Val> fixed = new HashMap<>();
        if (plan.across().isPresent()) {
            fixed.put(plan.loop(), Val.of(TRANSPOSED_COLUMNS));
            fixed.put(plan.across().getAsInt(), Val.of(TRANSPOSED_ROWS));
        } else if (nest.reduces() && plan.loop() < nest.parallel()) {
            fixed.put(plan.loop(), Val.of(SUMMED_COLUMNS));
        }
        Val budget = code.div(Val.of(POINTS_PER_PIECE), code.max(Val.of(1), frame.count(reductions())));
        return Tiles.of(
                code,
                nest.extents().subList(0, nest.parallel()).stream()
                        .map(frame::size)
                        .toList(),
                budget,
                plan.tuning().tileAlong(nest.parallel()).orElse(fixed));
    }
}
