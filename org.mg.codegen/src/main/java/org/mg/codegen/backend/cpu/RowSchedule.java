package org.mg.codegen.backend.cpu;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.util.Each;

/**
 * The schedule for a row-fused kernel, such as a softmax, and for a kernel with no loops. A few rows at a time go through
 * every stage, while they are in cache. A stage with one value for each row, such as the logarithm of its sum, then fills
 * vectors too.
 *
 * <p>Its plan is the tiles of rows, and how many rows go at a time.
 */
record RowSchedule(KernelForm form, Cpu cpu, boolean strictFp, Tuning tuning) implements Schedule {
    /** The rows that go at a time have about so many bytes in each tensor, so that several fit the first-level cache. */
    private static final long BYTES_AT_ONCE = 8192;

    @Override
    public List<Val> plan(Frame frame) {
        Code code = frame.code();
        Val rowLength = form.stages().stream()
                .map(stage -> frame.count(stage.extents().subList(form.shared(), stage.depth())))
                .reduce(Val.of(1), code::max);
        Tiles tiles = Tiles.of(
                code,
                rows(frame),
                code.div(Val.of(TiledSchedule.POINTS_PER_PIECE), rowLength),
                tuning.tileAlong(form.shared()).orElse(Map.of()));
        Val fitting = code.div(Val.of(BYTES_AT_ONCE / form.element().bytes()), rowLength);
        Val atOnce = tiles.sizes().stream()
                .skip(Math.max(0, form.shared() - 1))
                .reduce(code.min(fitting, Val.of(Address.Scratch.ROWS)), code::min);
        return Each.concat(tiles.words(), List.of(code.max(Val.of(1), atOnce)));
    }

    @Override
    public Val pieces(Frame frame, List<Val> plan) {
        return Tiles.from(frame.code(), rows(frame), plan).count();
    }

    @Override
    public Val work(Frame frame) {
        return form.stages().stream()
                .map(stage -> Schedule.work(frame, stage, stage.cost()))
                .reduce(frame.code()::add)
                .orElseThrow();
    }

    @Override
    public Val scratch(Frame frame, List<Val> plan) {
        Code code = frame.code();
        return form.shared() == 0
                ? Val.of(0)
                : code.add(Val.of(Address.Scratch.SINGLES), code.mul(plan.getLast(), frame.size(form.scratch())));
    }

    @Override
    public void run(Frame frame, List<Val> plan, Val piece) {
        if (form.shared() == 0) {
            frame.write(form.stages().getFirst(), List.of(), input -> frame.scalar(input, List.of()));
            return;
        }
        Code code = frame.code();
        int last = form.shared() - 1;
        List<Range> tile = Tiles.from(code, rows(frame), plan).box(piece);
        Range.loops(
                code,
                tile,
                IntStream.range(0, last).boxed().toList(),
                Collections.nCopies(form.shared(), Val.of(0)),
                outer -> code.loop(tile.get(last).from(), tile.get(last).to(), plan.getLast(), first -> {
                    Range block = new Range(
                            first,
                            code.min(
                                    code.add(first, plan.getLast()),
                                    tile.get(last).to()));
                    Frame inBlock = frame.startingAt(Each.with(outer, last, first));
                    form.stages().forEach(stage -> run(inBlock, stage, outer, block));
                }));
    }

    private void run(Frame frame, Nest stage, List<Val> outer, Range block) {
        int last = form.shared() - 1;
        boolean isPerRow = stage.depth() == form.shared();
        List<Val> point = Each.concat(outer, Schedule.origin(stage)).subList(0, stage.depth());
        VectorPlan plan =
                VectorPlan.of(stage, isPerRow ? last : form.shared(), cpu.lanes(form.element()), strictFp, tuning);
        NestEmitter emitter =
                new NestEmitter(frame, stage, plan, Each.with(Range.whole(frame, stage.extents()), last, block));
        if (isPerRow) {
            emitter.emit(point, last);
        } else {
            frame.code()
                    .loop(
                            block.from(),
                            block.to(),
                            Val.of(1),
                            row -> emitter.emit(Each.with(point, last, row), form.shared()));
        }
    }

    private List<Val> rows(Frame frame) {
        return Each.map(form.stages().getFirst().extents().subList(0, form.shared()), frame::size);
    }
}
