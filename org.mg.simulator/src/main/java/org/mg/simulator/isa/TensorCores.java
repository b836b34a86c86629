package org.mg.simulator.isa;

import java.util.List;
import org.mg.gpu.Fault.Cause;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.ptx.PtxType;

/**
 * {@code mma.sync} in f64 or TF32: a warp adds the product of an m x 4 and a 4 x 8 matrix to an m x 8 one. A lane is in group {@code lane / 4} at
 * position {@code lane % 4}. It holds that position's term of the group's row of A and column of B, and two adjacent
 * totals of the group's row. With 16 rows it holds the same again, eight rows further down.
 */
final class TensorCores {
    private static final int TERMS = 4;
    /** The bits of an f32 that a TF32 lacks. */
    private static final long DROPPED_BITS = 0x1FFF;

    private static final long TF32_NAN = 0x7FFF_E000;

    private TensorCores() {}

    static void define(InstructionSet set) {
        for (String rounding : List.of("", ".rn")) {
            set.define(
                    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64" + rounding,
                    operands -> multiply(operands, 1, PtxType.F64));
            set.define(
                    "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64" + rounding,
                    operands -> multiply(operands, 2, PtxType.F64));
        }
        set.define(
                "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32", operands -> multiply(operands, 2, PtxType.F32));
        // To the nearest number of 11 bits, and from a tie away from 0.
        set.unary(
                "cvt.rna.tf32",
                PtxType.F32,
                (a, _, _) ->
                        Double.isNaN(PtxType.F32.real(a)) ? TF32_NAN : (a + (DROPPED_BITS + 1) / 2) & ~DROPPED_BITS);
    }

    private static Action multiply(Operands operands, int rowsPerLane, PtxType type) {
        operands.requireCount(4);
        List<Source.Register> results = operands.registers(0, 2 * rowsPerLane);
        List<Source> left = operands.sources(1, rowsPerLane, type);
        Source right = operands.source(2, type);
        List<Source> totals = operands.sources(3, 2 * rowsPerLane, type);
        long[][] sums = new long[totals.size()][Warp.SIZE];
        return (warp, lanes) -> {
            if (!warp.meet(lanes, Warp.ALL, Cause.DIVERGENT_SHUFFLE)) {
                return;
            } else if (lanes != Warp.ALL) {
                throw warp.divergence(
                        Cause.DIVERGENT_SHUFFLE, Integer.numberOfTrailingZeros(lanes), "mma needs all 32 lanes");
            }
            for (int i = 0; i < sums.length; i++) {
                add(
                        type,
                        left.get(i / 2).values(warp),
                        right.values(warp),
                        i % 2,
                        totals.get(i).values(warp),
                        sums[i]);
            }
            for (int i = 0; i < sums.length; i++) {
                System.arraycopy(sums[i], 0, results.get(i).values(warp), 0, Warp.SIZE);
            }
            warp.machine().counters().multiplyAdds += (long) sums.length * Warp.SIZE * TERMS;
        };
    }

    /** One total in each lane, the first or the second of its pair. */
    private static void add(PtxType type, long[] left, long[] right, int second, long[] before, long[] after) {
        long kept = type.equals(PtxType.F32) ? ~DROPPED_BITS : -1;
        for (int lane = 0; lane < Warp.SIZE; lane++) {
            int row = lane / TERMS;
            int column = 2 * (lane % TERMS) + second;
            double sum = type.real(before[lane]);
            for (int term = 0; term < TERMS; term++) {
                sum = Math.fma(
                        type.real(left[TERMS * row + term] & kept),
                        type.real(right[TERMS * column + term] & kept),
                        sum);
            }
            after[lane] = type.raw(sum);
        }
    }
}
