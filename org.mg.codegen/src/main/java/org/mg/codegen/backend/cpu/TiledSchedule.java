package org.mg.codegen.backend.cpu;
import org.mg.dsl.util.Each;
import java.util.OptionalDouble;
import org.mg.codegen.backend.kernel.Address;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/**
 * The general schedule, for a kernel of one loop nest: each piece is a tile of its parallel loops. A reduction with too few tiles
 * for the threads is also split into parts, which are then combined in order. The parts depend on the sizes alone, so any number
 * of threads gives the same bits.
 */
record TiledSchedule(Nest nest, VectorPlan plan) implements Schedule {
    static final long POINTS_PER_PIECE = 16_384;

    private static final long ENOUGH_TILES = 16;
private static final long MAX_PARTS = 128;

/** The elements on the stack for the results of all parts. */
private static final long PARTIAL_RESULTS = 4096;

/** When columns are summed, this many of them stay in the first-level cache while the rows pass by. */
    private static final long SUMMED_COLUMNS = 512;

    /** A transposed input is read in strips one cache line wide, so that each of its lines is fetched once. */
    private static final long TRANSPOSED_ROWS = 256;

    private static final long CACHE_LINE = 64;

    @Override
    public List<Val> prepare(Frame frame, Val context) {
 return parts(frame).is(1) ? List.of() : List.of(frame.code().stackElements(PARTIAL_RESULTS));
}

@Override
public Val pieces(Frame frame) { return frame.code().mul(parts(frame), tiles(frame).count()); }

@Override
public Val work(Frame frame) { return Schedule.work(frame, nest, nest.cost()); }

@Override
public void run(Frame frame, Val piece) {
 Code code = frame.code();
 Val parts = parts(frame);
 Val part = code.rem(piece, parts);
 List<Range> box = new ArrayList<>(tiles(frame).box(code.div(piece, parts)));
 box.addAll(Range.whole(frame, reductions()));
 if (parts.is(1)) {
   new NestEmitter(frame, nest, plan, box).emit(Schedule.origin(nest), 0);
   return;
 }
 Val terms = box.get(nest.parallel()).to();
 box.set(nest.parallel(), new Range(code.div(code.mul(part, terms), parts), code.div(code.mul(code.add(part, Val.of(1)), terms), parts)));
 Frame redirected = new Frame(code, frame.math(), Each.with(frame.arguments(), output(), results(frame, part)), frame.scratch());
 new NestEmitter(redirected, nest, plan, box).emit(Schedule.origin(nest), 0);
}

@Override
public void finish(Frame frame) {
 Code code = frame.code();
 code.loop(Val.of(1), parts(frame), Val.of(1), part -> code.loop(resultCount(frame), i -> {
   Val total = code.element(results(frame, Val.of(0)), i);
   Val more = code.loadElement(code.element(results(frame, part), i));
   code.store(frame.apply(nest.payload().reduction().orElseThrow().combiner(), List.of(code.loadElement(total), more)), total);
 }));
}

/** The first part writes the output itself, and the others memory of the same dense layout. */
private Val results(Frame frame, Val part) {
 Code code = frame.code();
 Val own = code.element(frame.arguments().getLast(), code.mul(code.sub(part, Val.of(1)), resultCount(frame)));
 return code.select(code.eq(part, Val.of(0)), frame.arguments().get(output()), own);
}

private int output() { return ((Address.Pointer) nest.output().base()).argument(); }

private Val resultCount(Frame frame) { return frame.count(nest.extents().subList(0, nest.parallel())); }

private Val parts(Frame frame) {
 Code code = frame.code();
 boolean startsAfresh = nest.payload().reduction().filter(reduction -> nest.filling().equals(OptionalDouble.of(reduction.ofNothing()))).isPresent();
 if (!nest.reduces() || !plan.mayReorder() || !startsAfresh) { return Val.of(1); }
 Val wanted = code.min(Val.of(MAX_PARTS), code.div(frame.count(nest.extents()), Val.of(POINTS_PER_PIECE)));
 Val possible = code.min(frame.size(reductions().getFirst()), code.div(Val.of(PARTIAL_RESULTS), code.max(Val.of(1), resultCount(frame))));
 Val hasEnough = code.le(Val.of(ENOUGH_TILES), tiles(frame).count());
 return code.select(hasEnough, Val.of(1), code.max(Val.of(1), code.min(wanted, possible)));
}

private List<Size> reductions() {
        return nest.extents().subList(nest.parallel(), nest.depth());
    }

    private Tiles tiles(Frame frame) {
        Code code = frame.code();
        Map<Integer, Val> fixed = new HashMap<>();
        if (plan.across().isPresent()) {
            fixed.put(plan.loop(), Val.of(CACHE_LINE / code.element().bytes()));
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
