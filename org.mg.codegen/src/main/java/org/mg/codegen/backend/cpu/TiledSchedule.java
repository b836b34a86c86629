package org.mg.codegen.backend.cpu;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * The general schedule, for a kernel of one loop nest: each piece is a tile of its parallel loops. A reduction with too few
 * tiles for the threads is also split into parts, which are then combined in order. The parts depend on the sizes alone, so
 * any number of threads gives the same bits.
 *
 * <p>Its plan is the tiles, the number of parts, and memory for the results of all parts but the first.
 */
record TiledSchedule(Nest nest, VectorPlan vectors) implements Schedule {
    static final long POINTS_PER_PIECE = 16_384;

    private static final long ENOUGH_TILES = 16;
    private static final long MAX_PARTS = 128;
    private static final long PARTIAL_RESULTS = 4096;

    /** When columns are summed, this many of them stay in the first-level cache while the rows pass by. */
    private static final long SUMMED_COLUMNS = 512;

    /** A transposed input is read in strips one cache line wide, so that each of its lines is fetched once. */
    private static final long TRANSPOSED_ROWS = 256;

    private static final long CACHE_LINE = 64;

    /** In {@link Squares} it takes whole lines anyway. */
    private static final long SQUARED_COLUMNS = 64;

    @Override
    public List<Val> plan(Frame frame) {
        Code code = frame.code();
        Val isSmall = code.and(
                Val.of(vectors.tuning().tile().isEmpty()),
                code.le(frame.count(nest.extents()), Val.of(POINTS_PER_PIECE)));
        List<Val> words = code.either(
                isSmall, Each.concat(Tiles.whole(code, extents(frame)).words(), List.of(Val.of(1))), () -> {
                    Tiles tiles = tiles(frame);
                    return Each.concat(tiles.words(), List.of(parts(frame, tiles)));
                });
        return maySplit() && !words.getLast().is(1)
                ? Each.concat(words, List.of(code.stackElements(PARTIAL_RESULTS)))
                : Each.concat(words.subList(0, words.size() - 1), List.of(Val.of(1), Val.nullPointer()));
    }

    private static Val parts(List<Val> plan) {
        return plan.get(plan.size() - 2);
    }

    @Override
    public Val pieces(Frame frame, List<Val> plan) {
        return frame.code()
                .mul(parts(plan), Tiles.from(frame.code(), extents(frame), plan).count());
    }

    @Override
    public Val work(Frame frame) {
        return Schedule.work(frame, nest, nest.cost());
    }

    @Override
    public void run(Frame frame, List<Val> plan, Val piece) {
        Code code = frame.code();
        Tiles tiles = Tiles.from(code, extents(frame), plan);
        Val parts = parts(plan);
        List<Val> partAndTile =
                parts.is(1) ? List.of(Val.of(0), piece) : Tiles.digits(code, piece, List.of(parts, tiles.count()));
        List<Range> box = Each.concat(tiles.box(partAndTile.getLast()), Range.whole(frame, reductions()));
        Consumer<List<Range>> plainly =
                within -> new NestEmitter(frame, nest, vectors, within).emit(Schedule.origin(nest), 0);
        if (Squares.suit(nest, vectors)) {
            new Squares(frame, nest, vectors).emit(box, plainly);
            return;
        }
        if (parts.is(1)) {
            plainly.accept(box);
            return;
        }
        Val part = partAndTile.getFirst();
        Val terms = box.get(nest.parallel()).to();
        List<Val> ends = code.either(
                code.eq(parts, Val.of(1)),
                List.of(Val.of(0), terms),
                () -> Each.map(List.of(part, code.add(part, Val.of(1))), end -> code.div(code.mul(end, terms), parts)));
        new NestEmitter(
                        frame.withArgument(output(), results(frame, plan, part)),
                        nest,
                        vectors,
                        Each.with(box, nest.parallel(), new Range(ends.getFirst(), ends.getLast())))
                .emit(Schedule.origin(nest), 0);
    }

    @Override
    public void finish(Frame frame, List<Val> plan) {
        Code code = frame.code();
        code.when(
                code.lt(Val.of(1), parts(plan)),
                () -> code.loop(resultCount(frame), i -> {
                    // In f64, so that f32 loses nothing here.
                    Function<Val, Val> ofPart = part ->
                            code.resize(code.loadElement(code.element(results(frame, plan, part), i)), Type.F64);
                    Code.Cell total = code.cell(ofPart.apply(Val.of(0)));
                    code.loop(
                            Val.of(1),
                            parts(plan),
                            Val.of(1),
                            part -> total.set(Total.combine(
                                    code, nest.payload().reduction().orElseThrow(), total.get(), ofPart.apply(part))));
                    code.store(
                            code.resize(total.get(), code.real()),
                            code.element(frame.arguments().get(output()), i));
                }));
    }

    /** The first part writes the output itself, and the others memory of the same dense layout. */
    private Val results(Frame frame, List<Val> plan, Val part) {
        Code code = frame.code();
        Val own = code.element(plan.getLast(), code.mul(code.sub(part, Val.of(1)), resultCount(frame)));
        return code.select(code.eq(part, Val.of(0)), frame.arguments().get(output()), own);
    }

    private int output() {
        return ((Address.Pointer) nest.output().base()).argument();
    }

    private Val resultCount(Frame frame) {
        return extents(frame).stream().reduce(Val.of(1), frame.code()::mul);
    }

    private boolean maySplit() {
        return nest.reduces()
                && vectors.mayReorder()
                && nest.filling()
                        .equals(OptionalDouble.of(
                                nest.payload().reduction().orElseThrow().ofNothing()));
    }

    private Val parts(Frame frame, Tiles tiles) {
        Code code = frame.code();
        if (!maySplit()) {
            return Val.of(1);
        }
        Val wanted = code.min(Val.of(MAX_PARTS), code.div(frame.count(nest.extents()), Val.of(POINTS_PER_PIECE)));
        Val possible = code.min(
                frame.size(reductions().getFirst()),
                code.div(Val.of(PARTIAL_RESULTS), code.max(Val.of(1), resultCount(frame))));
        return code.select(
                code.le(Val.of(ENOUGH_TILES), tiles.count()),
                Val.of(1),
                code.max(Val.of(1), code.min(wanted, possible)));
    }

    private List<Val> extents(Frame frame) {
        return Each.map(nest.extents().subList(0, nest.parallel()), frame::size);
    }

    private List<Size> reductions() {
        return nest.extents().subList(nest.parallel(), nest.depth());
    }

    private Tiles tiles(Frame frame) {
        Code code = frame.code();
        Map<Integer, Val> fixed = new HashMap<>();
        Val budget = code.div(Val.of(POINTS_PER_PIECE), code.max(Val.of(1), frame.count(reductions())));
        if (vectors.across().isPresent()) {
            fixed.put(
                    vectors.loop(),
                    Val.of(
                            Squares.suit(nest, vectors)
                                    ? SQUARED_COLUMNS
                                    : CACHE_LINE / code.element().bytes()));
            fixed.put(vectors.across().getAsInt(), Val.of(TRANSPOSED_ROWS));
        } else if (nest.reduces() && vectors.loop() < nest.parallel()) {
            fixed.put(vectors.loop(), Val.of(SUMMED_COLUMNS));
            // If the parts are to share the work, each takes whole rows of the input, which lie together.
            budget = code.select(
                    code.and(Val.of(maySplit()), code.le(resultCount(frame), Val.of(SUMMED_COLUMNS))),
                    Val.of(SUMMED_COLUMNS),
                    budget);
        }
        return Tiles.of(
                code,
                extents(frame),
                budget,
                vectors.tuning().tileAlong(nest.parallel()).orElse(fixed));
    }
}
