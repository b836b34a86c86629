package org.mg.simulator.isa;

import static org.mg.simulator.ptx.PtxType.F32;
import static org.mg.simulator.ptx.PtxType.F64;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.ptx.PtxType;

/** {@code cvt}. An integer result is extended, because its register may be wider than its type. */
final class Conversions {
    private static final List<PtxType> INTEGERS = PtxType.all("u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64");
    private static final Map<String, DoubleUnaryOperator> TO_INTEGRAL = Map.of(
            ".rni", Math::rint,
            ".rmi", Math::floor,
            ".rpi", Math::ceil,
            ".rzi", x -> x < 0 ? Math.ceil(x) : Math.floor(x));

    private Conversions() {}

    static void define(InstructionSet set) {
        for (PtxType to : INTEGERS) {
            INTEGERS.forEach(from -> define(set, "", to, from, (a, _, _) -> to.value(from.value(a))));
        }
        for (PtxType real : List.of(F32, F64)) {
            INTEGERS.forEach(from -> define(set, ".rn", real, from, (a, _, _) -> nearest(real, from, from.value(a))));
            TO_INTEGRAL.forEach((rounding, round) -> {
                define(set, rounding, real, real, (a, _, _) -> real.raw(round.applyAsDouble(real.real(a))));
                for (PtxType to : INTEGERS) {
                    define(set, rounding, to, real, (a, _, _) -> saturate(to, real, round.applyAsDouble(real.real(a))));
                }
            });
        }
        define(set, "", F64, F32, (a, _, _) -> F64.raw(F32.real(a)));
        define(set, ".rn", F32, F64, (a, _, _) -> F32.raw(F64.real(a)));
    }

    private static void define(InstructionSet set, String rounding, PtxType to, PtxType from, Scalar scalar) {
        set.unary("cvt" + rounding + "." + to, from, scalar);
    }

    private static long nearest(PtxType to, PtxType from, long value) {
        // Java converts only signed integers to floats, so a large unsigned one is halved first. Its lowest bit is kept
        // as a sticky bit, so that it still rounds correctly.
        boolean halve = !from.isSigned() && value < 0;
        long signed = halve ? (value >>> 1) | (value & 1) : value;
        double rounded = to.bits() == 32 ? (double) (float) signed : (double) signed;
        return to.raw(halve ? 2 * rounded : rounded);
    }

    private static long saturate(PtxType to, PtxType from, double integral) {
        if (Double.isNaN(integral)) {
            return from.bits() == 64 || to.bits() == 64 ? to.value(1L << (to.bits() - 1)) : 0;
        }
        if (to.isSigned()) {
            long largest = Long.MAX_VALUE >> -to.bits();
            return Math.clamp((long) integral, ~largest, largest);
        }
        if (to.bits() == 64 && integral >= 0x1p63) {
            return (long) (integral - 0x1p63) | Long.MIN_VALUE;
        }
        return Math.clamp((long) integral, 0, to.bits() == 64 ? Long.MAX_VALUE : to.value(-1));
    }
}
