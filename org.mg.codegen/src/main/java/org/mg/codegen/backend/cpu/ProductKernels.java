package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * The routines that do a matrix product's arithmetic, each written on its first use. The runtime's {@code product.h} says
 * what they take, and calls them block by block.
 *
 * @param fuses whether a multiply and its add may round only once. Terms may then come in any order.
 * @param hasStrongZero whether 0 times anything is 0
 */
record ProductKernels(Unit unit, ElementType element, Cpu cpu, boolean fuses, boolean hasStrongZero, Tuning tuning) {
    private static final int MAX_TILE_VECTORS = 4;
    private static final int MAX_TILE_ROWS = 8;
    private static final int FEWEST_TILE_ROWS = 6;

    /** Which routines a product may need. */
    record Needs(Size columns, boolean transposesB, boolean timesColumn, boolean rowTimes) {}

    int lanes() {
        return cpu.lanes(element);
    }

    /** They take three quarters of the registers. */
    private int accumulators() {
        return cpu.registers() * 3 / 4;
    }

    int tileVectors() {
        return accumulators() / FEWEST_TILE_ROWS;
    }

    /** Of a tile that is so many vectors wide. Each row's address takes a register too. */
    int tileRows(int vectors) {
        return Math.min(MAX_TILE_ROWS, accumulators() / vectors);
    }

    /** The most columns that are packed at a time. CPUs with 512-bit vectors have the larger second-level caches. */
    int blockColumns() {
        return (cpu.lanes() * Double.SIZE >= 512 ? 2048 : 1024) / element.bytes();
    }

    /** Whether sums that come out as NaN must be made again. Only a product that may not fuse is strong from the start. */
    boolean mends() {
        return hasStrongZero && fuses;
    }

    /** {@code sum + a * b} */
    Val addProduct(Code code, Val sum, Val a, Val b) {
        if (fuses) {
            return code.apply(Opcode.MUL_ADD, a, b, sum);
        }
        return code.add(
                sum,
                new MathLibrary(unit, cpu)
                        .apply(code, hasStrongZero ? ScalarFunction.STRONG_MUL : ScalarFunction.MUL, List.of(a, b)));
    }

    /** The words of an {@code mgrt_product_kernels}. */
    List<Val> table(Needs needs) {
        int width = tileVectors() * lanes();
        boolean isAnyWidth =
                !(needs.columns instanceof Size.Static) || tuning.tile().isPresent();
        int lastVectors = (int) Math.ceilDiv(needs.columns.most() % width, lanes());
        boolean isNarrow = !isAnyWidth && needs.columns.most() < width;
        List<Val> words = new ArrayList<>(Each.map(
                List.of(
                        element.bytes(),
                        lanes(),
                        tileVectors(),
                        tileRows(isNarrow ? Math.max(1, lastVectors) : tileVectors()),
                        blockColumns()),
                Val::of));
        String kind = fuses ? "" : hasStrongZero ? "_strong" : "_unfused";
        for (int vectors = 1; vectors <= MAX_TILE_VECTORS; vectors++) {
            boolean isNeeded = vectors <= tileVectors()
                    && (isAnyWidth || vectors == lastVectors || (vectors == tileVectors() && !isNarrow));
            words.add(routine(
                    isNeeded,
                    "tiles_" + tileRows(vectors) + "x" + vectors * lanes() + kind,
                    new RegisterTiles(this, vectors)::routine));
        }
        words.add(routine(true, "pack_rows", new Packing(this)::ofRows));
        words.add(routine(needs.transposesB, "pack_columns", new Packing(this)::ofColumns));
        String strength = hasStrongZero && fuses ? "_reordered_strong" : kind;
        words.add(
                routine(needs.timesColumn && fuses, "times_column" + strength, new VectorProducts(this)::timesColumn));
        words.add(routine(needs.rowTimes, "row_times" + strength, new VectorProducts(this)::rowTimes));
        return words;
    }

    private Val routine(boolean isNeeded, String job, Function<String, Routine> writer) {
        String name = "mg_" + job + "_" + element;
        return isNeeded ? new Val.Global(unit.addOnce(name, () -> writer.apply(name))) : Val.nullPointer();
    }
}
