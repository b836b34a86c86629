package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * For a matrix product of static sizes that is too small to repay the calls, the packing and the edge cases of {@link
 * Gemm}. Its register tiles are cut to fit.
 */
record SmallProductSchedule(ProductSchedule product, int rows, int columns, int depth) implements Schedule {
    private static final long MAX_POINTS = 16_384;

    static Optional<Schedule> match(ProductSchedule product) {
        Nest nest = product.nest();
        List<Long> sizes = Each.only(Size.Static.class, nest.extents().stream())
                .map(Size.Static::value)
                .toList();
        if (nest.depth() != 3
                || sizes.size() != 3
                || nest.filling().isEmpty()
                || product.gemm().tuning().tile().isPresent()
                || sizes.contains(0L)
                || sizes.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b) > MAX_POINTS) {
            return Optional.empty();
        }
        return Optional.of(new SmallProductSchedule(
                product,
                sizes.get(product.m()).intValue(),
                sizes.get(product.n()).intValue(),
                sizes.getLast().intValue()));
    }

    @Override
    public Val pieces(Frame frame) {
        return Val.of(1);
    }

    @Override
    public Val work(Frame frame) {
        return product.work(frame);
    }

    /** Room for a copy of b whose rows are contiguous. */
    @Override
    public Val scratch(Frame frame) {
        return Val.of(product.b().isContiguousAlong(product.n()) ? 0 : (long) depth * columns);
    }

    @Override
    public void run(Frame frame, Val piece) {
        Code code = frame.code();
        List<Val> origin = Schedule.origin(product.nest());
        Gemm.Matrix a = ProductSchedule.matrix(frame, product.a(), origin, product.m(), 2);
        Gemm.Matrix b = contiguous(frame, ProductSchedule.matrix(frame, product.b(), origin, 2, product.n()));
        Gemm.Matrix c = ProductSchedule.matrix(frame, product.nest().output(), origin, product.m(), product.n());
        Code.Cell mayHoldNan = code.cell(Val.of(false));
        cut(
                code,
                columns,
                product.gemm().tileColumns(),
                (column, width) -> cut(
                        code,
                        rows,
                        Gemm.TILE_ROWS,
                        (row, height) -> tile(
                                code,
                                a.from(code, row, Val.of(0)),
                                b.from(code, Val.of(0), column),
                                c.from(code, row, column),
                                height,
                                width,
                                mayHoldNan)));
        product.resumNans(frame, Range.whole(frame, product.nest().extents()), mayHoldNan.get());
    }

    private Gemm.Matrix contiguous(Frame frame, Gemm.Matrix b) {
        if (scratch(frame).is(0)) {
            return b;
        }
        Code code = frame.code();
        Gemm.Matrix copy = new Gemm.Matrix(frame.scratch(), Val.of(columns), Val.of(1));
        code.loop(Val.of(depth), k -> code.loop(Val.of(columns), column -> b.copyTo(code, copy, k, column)));
        return copy;
    }

    /** A loop over whole tiles, and then a smaller one. */
    private static void cut(Code code, int extent, int tile, ObjIntConsumer<Val> body) {
        int rest = extent % tile;
        code.loop(Val.of(0), Val.of(extent - rest), Val.of(tile), start -> body.accept(start, tile));
        if (rest > 0) {
            body.accept(Val.of(extent - rest), rest);
        }
    }

    /** LLVM splits a row of any width into the registers that the CPU has. */
    private void tile(
            Code code, Gemm.Matrix a, Gemm.Matrix b, Gemm.Matrix c, int height, int width, Code.Cell mayHoldNan) {
        Type row = code.real().times(width);
        List<Code.Cell> sums = Stream.generate(() -> code.cell(new Val.Real(0, row)))
                .limit(height)
                .toList();
        product.gemm().tuning().loop(code, new Range(Val.of(0), Val.of(depth)), 1, k -> {
            Val fromB = code.load(row, b.at(code, k, Val.of(0)));
            for (int i = 0; i < height; i++) {
                product.gemm().addProduct(code, sums.get(i), code.loadElement(a.at(code, Val.of(i), k)), fromB);
            }
        });
        IntStream.range(0, height).forEach(i -> code.store(sums.get(i).get(), c.at(code, Val.of(i), Val.of(0))));
        if (product.hasStrongZero()) {
            mayHoldNan.set(code.or(mayHoldNan.get(), Gemm.mayHoldNan(code, Each.map(sums, Code.Cell::get))));
        }
    }
}
