package org.mg.codegen.backend.cpu;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;

/**
 * The schedule for a row-fused kernel, such as a softmax, and for a kernel with no loops. Each task takes some rows
 * through every stage, while they are in cache.
 */
record RowSchedule(KernelForm form, Cpu cpu, boolean strictFp, Tuning tuning) implements Schedule {
    @Override
    public Val pieces(Frame frame) {
        return tiles(frame).count();
    }

    @Override
    public Val work(Frame frame) {
        return form.stages().stream()
                .map(stage -> Schedule.work(frame, stage, stage.cost()))
                .reduce(frame.code()::add)
                .orElseThrow();
    }

    @Override
    public Val scratch(Frame frame) {
        return frame.size(form.scratch());
    }

    @Override
    public void run(Frame frame, Val piece) {
        List<Integer> shared = IntStream.range(0, form.shared()).boxed().toList();
        Range.loops(
                frame.code(),
                tiles(frame).box(piece),
                shared,
                Collections.nCopies(form.shared(), Val.of(0)),
                row -> form.stages().forEach(stage -> run(frame, stage, row)));
    }

    private void run(Frame frame, Nest stage, List<Val> row) {
        if (stage.depth() == row.size()) {
            Val value =
                    frame.evaluate(stage.payload(), input -> frame.scalar(input, row), () -> frame.start(stage, row));
            frame.code().store(value, frame.pointer(stage.output(), row));
        } else {
            List<Val> point = Stream.concat(row.stream(), Schedule.origin(stage).stream())
                    .limit(stage.depth())
                    .toList();
            VectorPlan plan = VectorPlan.of(stage, row.size(), cpu.lanes(form.element()), strictFp, tuning);
            new NestEmitter(frame, stage, plan, Range.whole(frame, stage.extents())).emit(point, row.size());
        }
    }

    private Tiles tiles(Frame frame) {
        Code code = frame.code();
        Val rowLength = form.stages().stream()
                .map(stage -> frame.count(stage.extents().subList(form.shared(), stage.depth())))
                .reduce(Val.of(1), code::max);
        List<Val> rows = form.stages().getFirst().extents().subList(0, form.shared()).stream()
                .map(frame::size)
                .toList();
        return Tiles.of(
                code,
                rows,
                code.div(Val.of(TiledSchedule.POINTS_PER_PIECE), rowLength),
                tuning.tileAlong(rows.size()).orElse(Map.of()));
    }
}
