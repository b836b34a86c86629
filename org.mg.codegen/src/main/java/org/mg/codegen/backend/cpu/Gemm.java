package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;

/**
 * The matrix product that all contractions share, for any sizes and strides.
 *
 * <p>A block of b is packed into panels that stay in the second-level cache. A few rows of a, which stay in the
 * first, then meet each panel in a tile of registers. Each element of c is summed in ascending order, or, if
 * the product may fuse, from one partial sum for each block of terms, which loses less to rounding.
 *
 * @param fuses whether a multiply and its add may round only once
 */
record Gemm(Unit unit, ElementType element, Cpu cpu, boolean fuses, Tuning tuning) {
    static final int TILE_ROWS = 6;
    private static final int BLOCK_DEPTH = 256;
    private static final int STREAMED_COLUMNS = 1024;
    private static final int CACHE_LINE = 8;

    /** A tile with fewer steps is over before a prefetch could help it. */
    private static final int MIN_STEPS_TO_PREFETCH = 128;

    private static final int ROWS_PREFETCHED_IN_PACKING = 4;

    /** With strides in elements. */
    record Matrix(Val start, Val rowStride, Val columnStride) {
        static Matrix parameter(Code code, String name) {
            return new Matrix(
                    code.parameter(name, Type.POINTER),
                    code.parameter(name + ".row", Type.I64),
                    code.parameter(name + ".column", Type.I64));
        }

        Val at(Code code, Val row, Val column) {
            return code.element(start, code.add(code.mul(row, rowStride), code.mul(column, columnStride)));
        }

        Matrix from(Code code, Val row, Val column) {
            return new Matrix(at(code, row, column), rowStride, columnStride);
        }

        void copyTo(Code code, Matrix to, Val row, Val column) {
            code.store(code.loadElement(at(code, row, column)), to.at(code, row, column));
        }
    }

    /**
     * One call, for a block of the whole product.
     *
     * @param isOneRow whether the whole product has one row. The block's rows must not decide how it is summed, since they
     *     depend on the number of threads.
     * @param adds whether the product is added to c, instead of replacing it
     * @param looksForNan whether the caller needs to know if c may hold a NaN
     */
    record Task(Val rows, Val columns, Val depth, Val isOneRow, boolean adds, boolean looksForNan) {}

    /** The sizes of a call, and what is done to each element of b as it is packed. */
    record Block(Val rows, Val columns, Val depth, Val adds, UnaryOperator<Val> scaled) {}

    /** The accumulators take three quarters of the registers. */
    int tileVectors() {
        return cpu.registers() * 3 / 4 / TILE_ROWS;
    }

    int lanes() {
        return cpu.lanes(element);
    }

    int tileColumns() {
        return tileVectors() * lanes();
    }

    /** The most columns that one call takes. CPUs with 512-bit vectors have the larger second-level caches. */
    int blockColumns() {
        return cpu.lanes() >= 8 ? 256 : 128;
    }

    /** The same for a product with so many rows. A single one is not packed, and reads b best in long stretches. */
    Val blockColumns(Code code, Val rows, Val columnStrideOfB) {
        Val streams = code.and(code.eq(rows, Val.of(1)), code.eq(columnStrideOfB, Val.of(1)));
        return code.select(streams, Val.of(STREAMED_COLUMNS), Val.of(blockColumns()));
    }

    void addProduct(Code code, Code.Cell sum, Val a, Val b) {
        sum.set(fuses ? code.apply(Opcode.MUL_ADD, a, b, sum.get()) : code.add(sum.get(), code.mul(a, b)));
    }

    /** True if any of these vectors holds a NaN, and seldom otherwise. Adding them up first takes one test, not many. */
    static Val mayHoldNan(Code code, List<Val> sums) {
        return code.any(code.isNan(sum(code, sums)));
    }

    private static Val sum(Code code, List<Val> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.getFirst()
                : code.add(sum(code, terms.subList(0, half)), sum(code, terms.subList(half, terms.size())));
    }

    long scratch() {
        return (BLOCK_DEPTH + 1L) * (blockColumns() + TILE_ROWS);
    }

    /** The columns of c are contiguous. Gives whether c may hold a NaN, if the task asks. */
    Val call(Code code, Task task, Matrix a, Matrix b, Matrix c, Val scratch) {
        String name = (fuses ? "mg_gemm_" : "mg_gemm_unfused_") + element;
        return code.call(
                Type.BOOL,
                unit.addOnce(name, () -> routine(name)),
                task.rows,
                task.columns,
                task.depth,
                task.isOneRow,
                Val.of(task.adds),
                Val.of(task.looksForNan),
                a.start,
                a.rowStride,
                a.columnStride,
                b.start,
                b.rowStride,
                b.columnStride,
                c.start,
                c.rowStride,
                scratch);
    }

    private Routine routine(String name) {
        Code code = new Code(element);
        Val rows = code.parameter("m", Type.I64);
        Val columns = code.parameter("n", Type.I64);
        Val depth = code.parameter("k", Type.I64);
        Val isOneRow = code.parameter("one_row", Type.BOOL);
        Val adds = code.parameter("adds", Type.BOOL);
        Val looksForNan = code.parameter("looks_for_nan", Type.BOOL);
        Matrix a = Matrix.parameter(code, "a");
        Matrix b = Matrix.parameter(code, "b");
        Matrix c = new Matrix(code.parameter("c", Type.POINTER), code.parameter("c.row", Type.I64), Val.of(1));
        Val panels = code.parameter("scratch", Type.POINTER);
        RegisterTile tile = new RegisterTile(this, code, looksForNan, code.cell(Val.of(false)));
        new VectorProducts(this, code, a, b, c, depth, adds).emit(rows, columns, isOneRow);

        multiply(tile, new Block(rows, columns, depth, adds, UnaryOperator.identity()), a, b, c, panels);
        code.ret(tile.mayHoldNan().get());
        return code.finish(
                name,
                Routine.Role.KERNEL,
                Type.BOOL,
                "c = a @ b, in register tiles of " + TILE_ROWS + "x" + tileColumns());
    }

    void multiply(RegisterTile tile, Block block, Matrix a, Matrix b, Matrix c, Val panels) {
        Code code = tile.code();
        Val rows = block.rows;
        Val columns = block.columns;
        Val depth = block.depth;
        Matrix packedRows =
                new Matrix(code.element(panels, (BLOCK_DEPTH + 1L) * blockColumns()), Val.of(1), Val.of(TILE_ROWS));
        // An empty sum still writes its zeros.
        code.loop(Val.of(0), code.max(depth, Val.of(1)), Val.of(BLOCK_DEPTH), k -> {
            Val steps = code.min(code.sub(depth, k), Val.of(BLOCK_DEPTH));
            Val continues = code.or(block.adds, code.lt(Val.of(0), k));
            pack(code, b.from(code, k, Val.of(0)), steps, block, panels);
            code.loop(Val.of(0), rows, Val.of(TILE_ROWS), row -> {
                Val height = code.min(code.sub(rows, row), Val.of(TILE_ROWS));
                Matrix strip = gathered(code, a.from(code, row, k), height, steps, columns, packedRows);
                code.loop(Val.of(0), columns, Val.of(tileColumns()), column -> {
                    Val width = code.min(code.sub(columns, column), Val.of(tileColumns()));
                    Val panel = panelAt(code, panels, column, steps).start;
                    code.when(code.le(Val.of(MIN_STEPS_TO_PREFETCH), steps), () -> {
                        Val below = code.add(row, Val.of(TILE_ROWS));
                        prefetchTile(code, c.from(code, below, column), tileColumns());
                        int share = BLOCK_DEPTH / blockColumns();
                        prefetchTile(
                                code,
                                a.from(code, below, code.add(k, code.mul(column, Val.of(share)))),
                                share * tileColumns());
                    });
                    tile.multiply(
                            strip,
                            panel,
                            c.from(code, row, column),
                            new RegisterTile.Extents(height, width, steps, continues));
                });
            });
        });
    }

    /** Each tile asks for its share of what the next rows will need: the hardware does not foresee such strides. */
    private static void prefetchTile(Code code, Matrix tile, int columns) {
        for (int row = 0; row < TILE_ROWS; row++) {
            for (int column = 0; column < columns; column += CACHE_LINE) {
                code.prefetch(tile.at(code, Val.of(row), Val.of(column)));
            }
        }
    }

    /** Rows whose elements lie apart are copied together, if they are to be read more than twice. */
    private Matrix gathered(Code code, Matrix rows, Val height, Val steps, Val columns, Matrix packed) {
        Val copies = code.and(code.ne(rows.columnStride, Val.of(1)), code.lt(Val.of(2L * tileColumns()), columns));
        code.when(copies, () -> code.loop(steps, k -> code.loop(height, row -> rows.copyTo(code, packed, row, k))));
        return new Matrix(
                code.select(copies, packed.start, rows.start),
                code.select(copies, packed.rowStride, rows.rowStride),
                code.select(copies, packed.columnStride, rows.columnStride));
    }

    /** Panels are a row longer than they need be: at a power of two apart they would fight over the same cache sets. */
    private Matrix panelAt(Code code, Val panels, Val column, Val steps) {
        return new Matrix(
                code.element(panels, code.mul(column, code.add(steps, Val.of(1)))), Val.of(tileColumns()), Val.of(1));
    }

    /** Each panel is one tile wide, with its rows one after another. Zeros fill the last one up. */
    private void pack(Code code, Matrix b, Val steps, Block block, Val panels) {
        Val columns = block.columns;
        Val width = Val.of(tileColumns());
        Val inWholePanels = code.sub(columns, code.rem(columns, width));
        Val byVectors = code.select(code.eq(b.columnStride, Val.of(1)), inWholePanels, Val.of(0));
        Type row = code.real().times(tileColumns());
        Function<Val, Matrix> panelAt = column -> panelAt(code, panels, column, steps);

        code.loop(
                steps,
                k -> code.loop(Val.of(0), byVectors, width, column -> {
                    Val source = code.element(b.at(code, k, Val.of(0)), column);
                    code.prefetch(code.element(source, code.mul(b.rowStride, Val.of(ROWS_PREFETCHED_IN_PACKING))));
                    code.store(
                            block.scaled.apply(code.load(row, source)),
                            panelAt.apply(column).at(code, k, Val.of(0)));
                }));
        code.loop(byVectors, columns, width, column -> {
            Matrix from = b.from(code, Val.of(0), column);
            Matrix panel = panelAt.apply(column);
            BiConsumer<Val, Val> copy = (k, j) ->
                    code.store(block.scaled.apply(code.loadElement(from.at(code, k, j))), panel.at(code, k, j));
            Val present = code.min(code.sub(columns, column), width);
            code.when(
                    code.eq(present, width),
                    () -> code.loop(
                            steps, k -> IntStream.range(0, tileColumns()).forEach(j -> copy.accept(k, Val.of(j)))),
                    () -> code.loop(steps, k -> {
                        code.store(new Val.Real(0, row), panel.at(code, k, Val.of(0)));
                        code.loop(present, j -> copy.accept(k, j));
                    }));
        });
    }
}
