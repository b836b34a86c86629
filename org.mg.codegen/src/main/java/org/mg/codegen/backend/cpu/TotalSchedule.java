package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * For a reduction to one value: each piece reduces a part, and the parts are then combined in order. The parts depend
 * on the sizes alone, so any number of threads gives the same bits.
 */
record TotalSchedule(Nest nest, VectorPlan plan) implements Schedule {
    private static final long MAX_PARTS = 256;

    @Override
    public List<Val> prepare(Frame frame, Val context) {
        return List.of(frame.code().stackElements(MAX_PARTS));
    }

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
        List<Range> box = new ArrayList<>(Range.whole(frame, nest.extents()));
        box.set(0, tiles(frame).box(piece).getFirst());
        Val total = new NestEmitter(frame, nest, plan, box)
                .total(Schedule.origin(nest), frame.code().real(reduction().ofNothing()));
        frame.code().store(total, part(frame, piece));
    }

    @Override
    public void finish(Frame frame) {
        Code code = frame.code();
        Code.Cell total = code.cell(frame.start(nest, Schedule.origin(nest)));
        code.loop(
                pieces(frame),
                piece -> total.set(frame.apply(
                        reduction().combiner(), List.of(total.get(), code.loadElement(part(frame, piece))))));
        code.store(total.get(), frame.pointer(nest.output(), Schedule.origin(nest)));
    }

    private Reduction reduction() {
        return nest.payload().reduction().orElseThrow();
    }

    private static Val part(Frame frame, Val piece) {
        return frame.code().element(frame.arguments().getLast(), piece);
    }

    private Tiles tiles(Frame frame) {
        Code code = frame.code();
        Val extent = frame.size(nest.extents().getFirst());
        Val inner = code.max(Val.of(1), frame.count(nest.extents().subList(1, nest.depth())));
        Val size = code.max(
                code.div(Val.of(TiledSchedule.POINTS_PER_PIECE), inner), code.divideUp(extent, Val.of(MAX_PARTS)));
        return Tiles.of(code, List.of(extent), size, Map.of());
    }
}
