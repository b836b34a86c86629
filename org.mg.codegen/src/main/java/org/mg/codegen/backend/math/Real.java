package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;

/** A floating-point number in each lane. Every method writes the instructions that compute its result. */
record Real(VectorCode scope, Val val) {
    Real constant(double value) {
        return scope.real(value);
    }

    Real plus(Real other) {
        return apply(Opcode.ADD, val, other.val);
    }

    Real plus(double other) {
        return plus(constant(other));
    }

    Real minus(Real other) {
        return apply(Opcode.SUB, val, other.val);
    }

    Real minus(double other) {
        return minus(constant(other));
    }

    Real times(Real other) {
        return apply(Opcode.MUL, val, other.val);
    }

    Real times(double other) {
        return times(constant(other));
    }

    Real over(Real other) {
        return apply(Opcode.DIV, val, other.val);
    }

    /** Fuses wherever it can. Were that left to LLVM, it could choose differently for different lane counts. */
    Real timesPlus(Real factor, Real addend) {
        return scope.target().hasFusedMultiplyAdd()
                ? apply(Opcode.FUSED_MUL_ADD, val, factor.val, addend.val)
                : times(factor).plus(addend);
    }

    Real timesPlus(double factor, Real addend) {
        return timesPlus(constant(factor), addend);
    }

    Real timesPlus(double factor, double addend) {
        return timesPlus(factor, constant(addend));
    }

    Real squared() {
        return times(this);
    }

    Real reciprocal() {
        return constant(1).over(this);
    }

    Real negated() {
        return apply(Opcode.NEG, val);
    }

    Real abs() {
        return apply(Opcode.ABS, val);
    }

    Real sqrt() {
        return apply(Opcode.SQRT, val);
    }

    Real withSignOf(Real other) {
        return apply(Opcode.COPY_SIGN, val, other.val);
    }

    /** Keeps a NaN. One instruction on x86, unlike the IEEE minimum. */
    Real atMost(double limit) {
        return gt(limit).select(limit, this);
    }

    Real atLeast(double limit) {
        return lt(limit).select(limit, this);
    }

    Mask lt(Real other) {
        return new Mask(scope, scope.code().lt(val, other.val));
    }

    Mask lt(double other) {
        return lt(constant(other));
    }

    Mask le(Real other) {
        return new Mask(scope, scope.code().le(val, other.val));
    }

    Mask le(double other) {
        return le(constant(other));
    }

    Mask gt(double other) {
        return constant(other).lt(this);
    }

    Mask ge(double other) {
        return constant(other).le(this);
    }

    Mask eq(Real other) {
        return new Mask(scope, scope.code().eq(val, other.val));
    }

    Mask eq(double other) {
        return eq(constant(other));
    }

    Mask ne(Real other) {
        return new Mask(scope, scope.code().ne(val, other.val));
    }

    Mask ne(double other) {
        return ne(constant(other));
    }

    /** LLVM would turn a comparison with infinity into a test of the bits, which is slower. */
    Mask isBelowInfinity() {
        return le(scope.pick(Double.MAX_VALUE, (double) Float.MAX_VALUE));
    }

    Mask isPositiveAndFinite() {
        return gt(0).and(isBelowInfinity());
    }

    Real in(ElementType other) {
        return scope.in(other).real(scope.code().resize(val, Type.of(other)));
    }

    Bits bits() {
        return new Bits(scope, scope.code().reinterpret(val, scope.type().bits().times(1)));
    }

    /** For an f64 that is in the range of a long. */
    Bits toInteger() {
        return new Bits(scope, scope.code().toInteger(val));
    }

    private Real apply(Opcode opcode, Val... operands) {
        return scope.real(scope.code().apply(opcode, operands));
    }
}
