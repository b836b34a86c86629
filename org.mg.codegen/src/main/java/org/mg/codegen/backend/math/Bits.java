package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/** A 64-bit integer in each lane. Arithmetic wraps, and shifts fill with zeros. */
record Bits(VectorCode scope, Val val) {
    /** The width of a double's fraction field, and so the place of its exponent field. */
    static final int FRACTION_WIDTH = 52;

    static final long FRACTION = (1L << FRACTION_WIDTH) - 1;
    static final int EXPONENT_BIAS = 1023;

    static long of(double value) {
        return Double.doubleToRawLongBits(value);
    }

    Bits plus(Bits other) {
        return apply(Opcode.ADD, other);
    }

    Bits plus(long other) {
        return plus(scope.bits(other));
    }

    Bits minus(Bits other) {
        return apply(Opcode.SUB, other);
    }

    Bits times(Bits other) {
        return apply(Opcode.MUL, other);
    }

    Bits times(long other) {
        return times(scope.bits(other));
    }

    Bits and(long other) {
        return apply(Opcode.AND, scope.bits(other));
    }

    Bits or(long other) {
        return apply(Opcode.OR, scope.bits(other));
    }

    Bits xor(Bits other) {
        return apply(Opcode.XOR, other);
    }

    Bits shiftedLeft(Bits places) {
        return apply(Opcode.SHIFT_LEFT, places);
    }

    Bits shiftedLeft(int places) {
        return shiftedLeft(scope.bits(places));
    }

    Bits shiftedRight(int places) {
        return apply(Opcode.SHIFT_RIGHT, scope.bits(places));
    }

    Mask isOdd() {
        return new Mask(scope, scope.code().ne(and(1).val, Val.of(0)));
    }

    /** The double with these bits. */
    Real asReal() {
        return scope.real(scope.code().reinterpret(val, Type.F64));
    }

    /** The double with this value, which is from 0 to below 2^52. Before AVX-512, vectors have no conversion. */
    Real smallToReal() {
        return above2To52().minus(0x1p52);
    }

    /** 2^52 plus this value, which is from 0 to below 2^52. */
    Real above2To52() {
        return or(of(0x1p52)).asReal();
    }

    private Bits apply(Opcode opcode, Bits other) {
        return new Bits(scope, scope.code().apply(opcode, val, other.val));
    }
}
