package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;

/**
 * For any nest that is a matrix product along three of its loops: {@code c[m, n] += a[m, k] * b[k, n]}, with c
 * contiguous along n. Each piece is a block of c at one point of the other parallel loops.
 */
record ProductSchedule(Nest nest, Address a, Address b, int m, int n, Gemm gemm) implements Schedule {
    /** A multiply-add in a register tile is this much cheaper than a simple operation on memory. */
    private static final double COST = 0.4;

    /** With so many pieces for each thread, an uneven share does little harm. */
    private static final long ENOUGH_PIECES = 8;

    /** With so many rows, packing b again costs less than waiting for the thread with the wider block. */
    private static final long ROWS_WORTH_SPLITTING = 192;

    static Optional<Schedule> match(
            Nest nest, ElementType element, Unit unit, Cpu cpu, boolean strictFp, Tuning tuning) {
        Payload.Product<Nest.Input> product = nest.payload().product().orElse(null);
        if (!nest.reduces()
                || product == null
                || (product.hasStrongZero() && nest.filling().isEmpty())
                || !(product.a() instanceof Nest.Load(Address left))
                || !(product.b() instanceof Nest.Load(Address right))
                || Stream.of(left, right, nest.output())
                        .anyMatch(address -> address.lookup().isPresent())) {
            return Optional.empty();
        }
        Gemm gemm = new Gemm(unit, element, cpu, product.mayFuse(strictFp), tuning);
        return match(nest, left, right, gemm)
                .or(() -> match(nest, right, left, gemm))
                .map(general -> SmallProductSchedule.match(general).orElse(general));
    }

    private static Optional<ProductSchedule> match(Nest nest, Address a, Address b, Gemm gemm) {
        OptionalInt m = ownLoops(nest, a, b).max();
        OptionalInt n =
                ownLoops(nest, b, a).filter(nest.output()::isContiguousAlong).max();
        return m.isPresent() && n.isPresent()
                ? Optional.of(new ProductSchedule(nest, a, b, m.getAsInt(), n.getAsInt(), gemm))
                : Optional.empty();
    }

    private static IntStream ownLoops(Nest nest, Address factor, Address other) {
        return IntStream.range(0, nest.parallel()).filter(loop -> factor.variesWith(loop) && !other.variesWith(loop));
    }

    /** Passes on the number of rows in a piece. Rows are split only where threads need it: each part packs b again. */
    @Override
    public List<Val> prepare(Frame frame, Val context) {
        Code code = frame.code();
        if (gemm.tuning().tile().isPresent()) {
            return List.of(Val.of(gemm.tuning().tile().getAsInt()));
        }
        Val threads = code.call(Type.I64, "mgrt_threads_for", context, work(frame));
        Val unsplit = tiles(frame, extent(frame, m)).count();
        Val evenBlocks = code.or(
                code.eq(code.rem(extent(frame, n), blockWidth(frame)), Val.of(0)),
                code.lt(extent(frame, m), Val.of(ROWS_WORTH_SPLITTING)));
        Val enough = code.or(
                code.and(code.eq(code.rem(unsplit, threads), Val.of(0)), evenBlocks),
                code.le(code.mul(threads, Val.of(ENOUGH_PIECES)), unsplit));
        return List.of(evenPart(code, extent(frame, m), code.select(enough, Val.of(1), threads), Gemm.TILE_ROWS));
    }

    @Override
    public Val pieces(Frame frame) {
        return tiles(frame, frame.arguments().getLast()).count();
    }

    @Override
    public Val work(Frame frame) {
        return Schedule.work(frame, nest, COST);
    }

    @Override
    public Val scratch(Frame frame) {
        return Val.of(gemm.scratch());
    }

    @Override
    public void run(Frame frame, Val piece) {
        Code code = frame.code();
        int k = nest.depth() - 1;
        List<Range> box =
                new ArrayList<>(tiles(frame, frame.arguments().getLast()).box(piece));
        box.addAll(Range.whole(frame, nest.extents().subList(nest.parallel(), nest.depth())));
        List<Val> corner = box.stream().map(Range::from).toList();
        Val rows = code.sub(box.get(m).to(), box.get(m).from());
        Val columns = code.sub(box.get(n).to(), box.get(n).from());
        Val isOneRow = code.eq(extent(frame, m), Val.of(1));
        Code.Cell mayHoldNan = code.cell(Val.of(false));
        BiConsumer<List<Val>, Gemm.Task> multiply = (point, task) -> mayHoldNan.set(code.or(
                mayHoldNan.get(),
                gemm.call(
                        code,
                        task,
                        matrix(frame, a, point, m, k),
                        matrix(frame, b, point, k, n),
                        matrix(frame, nest.output(), point, m, n),
                        frame.scratch())));
        List<Integer> outerSums = IntStream.range(nest.parallel(), k).boxed().toList();
        boolean startsAtZero = nest.filling().isPresent();
        if (startsAtZero && !outerSums.isEmpty()) {
            multiply.accept(corner, new Gemm.Task(rows, columns, Val.of(0), isOneRow, false, false));
        }
        Gemm.Task task = new Gemm.Task(
                rows, columns, extent(frame, k), isOneRow, !startsAtZero || !outerSums.isEmpty(), hasStrongZero());
        Range.loops(code, box, outerSums, corner, point -> multiply.accept(point, task));
        resumNans(frame, box, mayHoldNan.get());
    }

    boolean hasStrongZero() {
        return nest.payload().product().orElseThrow().hasStrongZero();
    }

    /** For a product with a strong zero: sums each element of the box that came out as NaN again, term by term. */
    void resumNans(Frame frame, List<Range> box, Val mayHoldNan) {
        if (!hasStrongZero()) {
            return;
        }
        Code code = frame.code();
        List<Integer> loops = IntStream.range(0, nest.depth()).boxed().toList();
        code.when(
                mayHoldNan,
                () -> Range.loops(code, box, loops.subList(0, nest.parallel()), Schedule.origin(nest), element -> {
                    Val output = frame.pointer(nest.output(), element);
                    code.when(code.isNan(code.loadElement(output)), () -> {
                        Code.Cell sum = code.cell(frame.start(nest, element));
                        Range.loops(
                                code,
                                box,
                                loops.subList(nest.parallel(), nest.depth()),
                                element,
                                term -> sum.set(
                                        frame.evaluate(nest.payload(), input -> frame.scalar(input, term), sum::get)));
                        code.store(sum.get(), output);
                    });
                }));
    }

    static Gemm.Matrix matrix(Frame frame, Address address, List<Val> corner, int rows, int columns) {
        return new Gemm.Matrix(
                frame.pointer(address, corner),
                frame.size(address.strides().get(rows)),
                frame.size(address.strides().get(columns)));
    }

    private Tiles tiles(Frame frame, Val rows) {
        List<Val> extents = IntStream.range(0, nest.parallel())
                .mapToObj(loop -> extent(frame, loop))
                .toList();
        return Tiles.of(frame.code(), extents, Val.of(1), Map.of(m, rows, n, blockWidth(frame)));
    }

    private Val blockWidth(Frame frame) {
        Code code = frame.code();
        Val widest =
                gemm.blockColumns(code, extent(frame, m), frame.size(b.strides().get(n)));
        Val blocks = code.max(Val.of(1), code.divideUp(extent(frame, n), widest));
        OptionalInt chosen = gemm.tuning().tile();
        return chosen.isPresent()
                ? code.min(Val.of(chosen.getAsInt()), widest)
                : code.max(Val.of(1), evenPart(code, extent(frame, n), blocks, gemm.tileColumns()));
    }

    /** The size of one of so many parts, rounded up to whole register tiles. */
    private static Val evenPart(Code code, Val extent, Val parts, int tile) {
        return code.mul(code.divideUp(code.divideUp(extent, parts), Val.of(tile)), Val.of(tile));
    }

    private Val extent(Frame frame, int loop) {
        return frame.size(nest.extents().get(loop));
    }
}
