package org.mg.codegen.backend.gpu;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * For an elementwise nest that writes along one loop and reads along another. A block reads a square tile of each such
 * operand into shared memory, and turns it there, so that both reads and writes are coalesced.
 */
record TransposeSchedule(Nest nest, int reading, int writing) implements GridSchedule {
    private static final int TILE = Threads.WARP;

    /** One more than the tile, so that a column lies in different banks. */
    private static final int PITCH = TILE + 1;

    /** As many as fit in a block's shared memory. */
    private static final int MAX_TILES = 5;

    /** Across a shorter loop, a warp's direct reads already fall into few sectors. */
    private static final int MAX_DIRECT = 4;

    static Optional<GridSchedule> match(Nest nest) {
        int last = nest.depth() - 1;
        return IntStream.range(0, last)
                .mapToObj(loop -> new TransposeSchedule(nest, loop, last))
                .filter(TransposeSchedule::pays)
                .findFirst()
                .map(GridSchedule.class::cast);
    }

    private boolean pays() {
        return !turned().isEmpty()
                && !extent(reading).isAtMost(MAX_DIRECT)
                && !extent(writing).isAtMost(MAX_DIRECT);
    }

    private List<Address> turned() {
        return nest.loads().stream()
                .filter(load ->
                        load.isContiguousAlong(reading) && load.variesWith(writing) && !load.isContiguousAlong(writing))
                .limit(MAX_TILES)
                .toList();
    }

    @Override
    public List<GridKernel> passes() {
        return List.of(
                GridKernel.overJobs("elementwise, transposing tiles of 32 x 32", Threads.BLOCK, jobs(), this::run));
    }

    private SizeFormula jobs() {
        return places().stream().reduce(SizeFormula.of(1), SizeFormula::times);
    }

    private List<SizeFormula> places() {
        return List.of(
                others().count(),
                extent(reading).divideUp(TILE),
                extent(writing).divideUp(TILE));
    }

    private void run(Threads threads, Val job) {
        Frame frame = threads.frame();
        Code code = frame.code();
        List<Val> place = threads.digits(job, places());
        List<Val> corner = others().locate(threads, place.get(0));
        corner = Each.with(corner, reading, code.mul(place.get(1), Val.of(TILE)));
        corner = Each.with(corner, writing, code.mul(place.get(2), Val.of(TILE)));
        Map<Nest.Input, Val> tiles = new LinkedHashMap<>();
        turned().forEach(address -> tiles.put(new Nest.Load(address), threads.sharedMemory(TILE * PITCH)));

        sweep(threads, corner, reading, (point, slot) -> {
            for (Map.Entry<Nest.Input, Val> tile : tiles.entrySet()) {
                code.store(frame.scalar(tile.getKey(), point), code.element(tile.getValue(), slot));
            }
        });
        threads.barrier();
        sweep(threads, corner, writing, (point, slot) -> {
            frame.write(nest, point, input -> {
                Val tile = tiles.get(input);
                return tile == null ? frame.scalar(input, point) : code.loadElement(code.element(tile, slot));
            });
        });
        if (Threads.takeTurns(jobs())) {
            threads.barrier();
        }
    }

    private interface Visitor {
        void visit(List<Val> point, Val slot);
    }

    /** Visits the tile's points that are in the nest, with a warp's lanes along one of the two loops. */
    private void sweep(Threads threads, List<Val> corner, int along, Visitor visitor) {
        Code code = threads.code();
        Val lane = code.rem(threads.thread(), Val.of(TILE));
        Val warp = code.div(threads.thread(), Val.of(TILE));
        for (int step = 0; step < TILE; step += Threads.BLOCK / TILE) {
            Val line = code.add(warp, Val.of(step));
            Val read = along == reading ? lane : line;
            Val written = along == reading ? line : lane;
            List<Val> point = Each.with(
                    Each.with(corner, reading, code.add(corner.get(reading), read)),
                    writing,
                    code.add(corner.get(writing), written));
            Val inside = code.and(
                    threads.isInside(point.get(reading), extent(reading), TILE),
                    threads.isInside(point.get(writing), extent(writing), TILE));
            code.when(inside, () -> visitor.visit(point, code.add(code.mul(written, Val.of(PITCH)), read)));
        }
    }

    private FlatLoops others() {
        return FlatLoops.parallel(nest, loop -> loop != reading && loop != writing);
    }

    private SizeFormula extent(int loop) {
        return SizeFormula.of(nest.extents().get(loop));
    }
}
