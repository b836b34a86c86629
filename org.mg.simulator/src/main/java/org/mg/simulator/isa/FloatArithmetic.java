package org.mg.simulator.isa;

import static org.mg.simulator.ptx.PtxType.F32;
import static org.mg.simulator.ptx.PtxType.F64;

import java.util.List;
import org.mg.simulator.ptx.PtxType;

/**
 * IEEE arithmetic, rounded to nearest. Apart from fma, an f32 operation done in f64 and then rounded gives the exact
 * result. The approximate instructions are left out, since only the hardware knows their bits.
 */
final class FloatArithmetic {
    private FloatArithmetic() {}

    static void define(InstructionSet set) {
        for (PtxType t : List.of(F32, F64)) {
            for (String rounding : List.of("", ".rn")) {
                set.binary("add" + rounding, t, (a, b, _) -> t.raw(t.real(a) + t.real(b)));
                set.binary("sub" + rounding, t, (a, b, _) -> t.raw(t.real(a) - t.real(b)));
                set.binary("mul" + rounding, t, (a, b, _) -> t.raw(t.real(a) * t.real(b)));
            }
            set.binary("div.rn", t, (a, b, _) -> t.raw(t.real(a) / t.real(b)));
            set.unary("rcp.rn", t, (a, _, _) -> t.raw(1 / t.real(a)));
            set.unary("sqrt.rn", t, (a, _, _) -> t.raw(Math.sqrt(t.real(a))));
            set.binary("min", t, (a, b, _) -> t.raw(Math.min(unlessNan(t, a, b), unlessNan(t, b, a))));
            set.binary("max", t, (a, b, _) -> t.raw(Math.max(unlessNan(t, a, b), unlessNan(t, b, a))));

            long sign = 1L << (t.bits() - 1);
            set.unary("neg", t, (a, _, _) -> a ^ sign);
            set.unary("abs", t, (a, _, _) -> a & ~sign);
            set.binary("copysign", t, (a, b, _) -> (a & sign) | (b & ~sign));

            set.unary("testp.finite", t, (a, _, _) -> Double.isFinite(t.real(a)) ? 1 : 0);
            set.unary("testp.infinite", t, (a, _, _) -> Double.isInfinite(t.real(a)) ? 1 : 0);
            set.unary("testp.number", t, (a, _, _) -> Double.isNaN(t.real(a)) ? 0 : 1);
            set.unary("testp.notanumber", t, (a, _, _) -> Double.isNaN(t.real(a)) ? 1 : 0);
        }
        set.binary("min.NaN", F32, (a, b, _) -> canonical(Math.min(single(a), single(b))));
        set.binary("max.NaN", F32, (a, b, _) -> canonical(Math.max(single(a), single(b))));
        fused(set, F32, (a, b, c) -> F32.raw(Math.fma(single(a), single(b), single(c))));
        fused(set, F64, (a, b, c) -> F64.raw(Math.fma(F64.real(a), F64.real(b), F64.real(c))));
    }

    private static void fused(InstructionSet set, PtxType t, LaneLoop.Scalar scalar) {
        LaneOperation fused = new LaneOperation(scalar, t, t, t);
        for (String name : List.of("fma.rn", "mad.rn")) {

            set.define(
                    name + "." + t,
                    operands -> fused.decode(operands)
                            .then((warp, lanes) -> warp.machine().counters().multiplyAdds += Integer.bitCount(lanes)));
        }
    }

    private static double unlessNan(PtxType t, long value, long otherwise) {
        return t.real(Double.isNaN(t.real(value)) ? otherwise : value);
    }

    /** Whichever NaN goes in, this one comes out. */
    private static long canonical(float value) {
        return Float.isNaN(value) ? 0x7fffffff : F32.raw(value);
    }

    private static float single(long raw) {
        return Float.intBitsToFloat((int) raw);
    }
}
