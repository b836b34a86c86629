package org.mg.simulator.ptx;

import java.util.List;
import java.util.Optional;

/**
 * A PTX type. A value is held in the low bits of a {@code long}, and the bits above its width mean nothing. This is a
 * record, and no enum, because the JIT folds only a record's fields into constants.
 */
public record PtxType(char family, int bits) {
    public static final PtxType PRED = new PtxType('p', 1);
    public static final PtxType B16 = new PtxType('b', 16);
    public static final PtxType B32 = new PtxType('b', 32);
    public static final PtxType B64 = new PtxType('b', 64);
    public static final PtxType U32 = new PtxType('u', 32);
    public static final PtxType F32 = new PtxType('f', 32);
    public static final PtxType F64 = new PtxType('f', 64);

    private static final int CANONICAL_F32_NAN = 0x7fffffff;

    /** The type that is spelt so, without the dot. */
    public static Optional<PtxType> named(String name) {
        return switch (name) {
            case "pred" -> Optional.of(PRED);
            case "b8", "b16", "b32", "b64", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64", "f32", "f64" ->
                Optional.of(new PtxType(name.charAt(0), Integer.parseInt(name.substring(1))));
            default -> Optional.empty();
        };
    }

    public static List<PtxType> all(String... names) {
        return List.of(names).stream().map(name -> named(name).orElseThrow()).toList();
    }

    public boolean isSigned() {
        return family == 's';
    }

    public boolean isFloat() {
        return family == 'f';
    }

    public int bytes() {
        return Math.ceilDiv(bits, 8);
    }

    public PtxType doubled() {
        return new PtxType(family, 2 * bits);
    }

    /** The value extended to 64 bits, by its sign if it has one. */
    public long value(long raw) {
        return isSigned() ? (raw << -bits) >> -bits : unsigned(raw);
    }

    public long unsigned(long raw) {
        return (raw << -bits) >>> -bits;
    }

    public int compare(long left, long right) {
        return isSigned() ? Long.compare(value(left), value(right)) : Long.compareUnsigned(value(left), value(right));
    }

    public double real(long raw) {
        return bits == 64 ? Double.longBitsToDouble(raw) : Float.intBitsToFloat((int) raw);
    }

    /** The bits of the nearest value of this floating-point type. */
    public long raw(double real) {
        if (bits == 64) {
            return Double.doubleToRawLongBits(real);
        }
        return Double.isNaN(real) ? CANONICAL_F32_NAN : Float.floatToRawIntBits((float) real);
    }

    @Override
    public String toString() {
        return family == 'p' ? "pred" : family + Integer.toString(bits);
    }
}
