package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;

/** An integer as wide as a {@link Real} in each lane. Arithmetic wraps, and shifts fill with zeros. */
record Bits(VectorCode scope, Val val) {

    /** Only of 64 bits. LLVM is told that a sum of 32 never wraps, since it is usually an index. */
    Bits plus(Bits other) {
        return apply(Opcode.ADD, other);
    }

    Bits plus(long other) {
        return minus(scope.bits(-other));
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
        return new Mask(scope, scope.code().ne(and(1).val, scope.bits(0).val));
    }

    /** The value with these bits. */
    Real asReal() {
        return scope.real(scope.code().reinterpret(val, Type.of(scope.element())));
    }

    /** This number, which fits the fraction field. Before AVX-512, vectors of 64 bits have no conversion. */
    Real smallToReal() {
        return aboveLeastWhole().minus(scope.leastWhole());
    }

    /** 2^52 or 2^23, plus this number, which fits the fraction field. */
    Real aboveLeastWhole() {
        return or(scope.bitsOf(scope.leastWhole())).asReal();
    }

    /** Its low bits, or its value, as the bits of another precision. */
    Bits in(ElementType other) {
        return new Bits(scope.in(other), scope.code().resize(val, Type.of(other).bits()));
    }

    private Bits apply(Opcode opcode, Bits other) {
        return new Bits(scope, scope.code().apply(opcode, val, other.val));
    }
}
