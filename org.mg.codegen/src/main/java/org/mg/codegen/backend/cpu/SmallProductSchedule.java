package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * For matrix products of static sizes that are too small to repay the runtime's tables and packing. The register tiles are
 * cut to fit, and each piece is some products of the batch.
 */
record SmallProductSchedule(Contraction product, ProductKernels kernels, int rows, int columns, int terms)
        implements Schedule {
    private static final long MAX_POINTS = 16_384;
    private static final int TILE_ROWS = 6;
    private static final double COST = 0.4;

    /** With strides in elements. */
    private record Matrix(Code code, Val start, Val rowStride, Val columnStride) {
        Val at(Val row, Val column) {
            return code.element(start, code.add(code.mul(row, rowStride), code.mul(column, columnStride)));
        }

        Matrix from(Val row, Val column) {
            return new Matrix(code, at(row, column), rowStride, columnStride);
        }
    }

    static Optional<Schedule> match(Contraction product, ProductKernels kernels) {
        long rows = product.extent(product.rows().getFirst()).most();
        long columns = product.extent(product.column()).most();
        long terms = product.extent(product.terms().getFirst()).most();
        double points = (double) rows * (double) columns * (double) terms;
        return product.rows().size() == 1
                        && product.terms().size() == 1
                        && kernels.tuning().tile().isEmpty()
                        && points > 0
                        && points <= MAX_POINTS
                ? Optional.of(new SmallProductSchedule(product, kernels, (int) rows, (int) columns, (int) terms))
                : Optional.empty();
    }

    @Override
    public List<Val> plan(Frame frame) {
        return Tiles.of(frame.code(), batch(frame), Val.of(MAX_POINTS / rows / columns / terms), Map.of())
                .words();
    }

    @Override
    public Val pieces(Frame frame, List<Val> plan) {
        return Tiles.from(frame.code(), batch(frame), plan).count();
    }

    @Override
    public Val work(Frame frame) {
        return Schedule.work(frame, product.nest(), COST);
    }

    /** Room for a copy of b whose rows are contiguous. */
    @Override
    public Val scratch(Frame frame, List<Val> plan) {
        return Val.of(product.b().isContiguousAlong(product.column()) ? 0 : (long) terms * columns);
    }

    /** The parallel loops, with the row and the column as 1. */
    private List<Val> batch(Frame frame) {
        return IntStream.range(0, product.nest().parallel())
                .mapToObj(loop -> product.batch().contains(loop) ? frame.size(product.extent(loop)) : Val.of(1))
                .toList();
    }

    @Override
    public void run(Frame frame, List<Val> plan, Val piece) {
        Range.loops(
                frame.code(),
                Tiles.from(frame.code(), batch(frame), plan).box(piece),
                product.batch(),
                Schedule.origin(product.nest()),
                corner -> {
                    int row = product.rows().getFirst();
                    int term = product.terms().getFirst();
                    Matrix a = matrix(frame, product.a(), corner, row, term);
                    Matrix b = contiguous(frame, matrix(frame, product.b(), corner, term, product.column()));
                    Matrix c = matrix(frame, product.nest().output(), corner, row, product.column());
                    cut(
                            frame.code(),
                            columns,
                            kernels.tileVectors() * kernels.lanes(),
                            (left, width) -> cut(
                                    frame.code(),
                                    rows,
                                    TILE_ROWS,
                                    (top, height) -> tile(
                                            frame,
                                            a.from(top, Val.of(0)),
                                            b.from(Val.of(0), left),
                                            c.from(top, left),
                                            height,
                                            width)));
                });
    }

    private static Matrix matrix(Frame frame, Address address, List<Val> corner, int rows, int columns) {
        return new Matrix(
                frame.code(),
                frame.pointer(address, corner),
                frame.size(address.strides().get(rows)),
                frame.size(address.strides().get(columns)));
    }

    private Matrix contiguous(Frame frame, Matrix b) {
        if (product.b().isContiguousAlong(product.column())) {
            return b;
        }
        Code code = frame.code();
        Matrix copy = new Matrix(code, frame.scratch(), Val.of(columns), Val.of(1));
        code.loop(
                Val.of(terms),
                k -> code.loop(
                        Val.of(columns), column -> code.store(code.loadElement(b.at(k, column)), copy.at(k, column))));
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
    private void tile(Frame frame, Matrix a, Matrix b, Matrix c, int height, int width) {
        Code code = frame.code();
        Type row = code.real().times(width);
        IntFunction<Val> home = i -> c.at(Val.of(i), Val.of(0));
        List<Code.Cell> sums = IntStream.range(0, height)
                .mapToObj(i -> code.cell(
                        product.adds() && !kernels.fuses() ? code.load(row, home.apply(i)) : new Val.Real(0, row)))
                .toList();
        kernels.tuning().loop(code, new Range(Val.of(0), Val.of(terms)), 1, k -> {
            Val fromB = code.load(row, b.at(k, Val.of(0)));
            for (int i = 0; i < height; i++) {
                sums.get(i)
                        .set(kernels.addProduct(code, sums.get(i).get(), code.loadElement(a.at(Val.of(i), k)), fromB));
            }
        });
        if (kernels.mends()) {
            code.when(code.mayHoldNan(Each.map(sums, Code.Cell::get)), () -> mend(frame, a, b, sums, width));
        }
        for (int i = 0; i < height; i++) {
            Val sum = sums.get(i).get();
            code.store(
                    product.adds() && kernels.fuses() ? code.add(code.load(row, home.apply(i)), sum) : sum,
                    home.apply(i));
        }
    }

    /** Makes each sum that is NaN again, with a strong zero. */
    private void mend(Frame frame, Matrix a, Matrix b, List<Code.Cell> sums, int width) {
        Code code = frame.code();
        Matrix copy = new Matrix(code, code.stackElements((long) sums.size() * width), Val.of(width), Val.of(1));
        IntStream.range(0, sums.size()).forEach(i -> code.store(sums.get(i).get(), copy.at(Val.of(i), Val.of(0))));
        code.call(
                Type.VOID,
                "mgrt_mend_small_tile",
                copy.start,
                Val.of(code.element().bytes()),
                Val.of(sums.size()),
                Val.of(width),
                Val.of(terms),
                a.start,
                a.rowStride,
                a.columnStride,
                b.start,
                b.rowStride);
        IntStream.range(0, sums.size())
                .forEach(i -> sums.get(i).set(code.load(code.real().times(width), copy.at(Val.of(i), Val.of(0)))));
    }
}
