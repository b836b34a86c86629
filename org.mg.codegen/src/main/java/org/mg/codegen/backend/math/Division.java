package org.mg.codegen.backend.math;

import static org.mg.codegen.backend.math.Rounding.floor;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/**
 * Floor division and its remainder. Every step is exact, so the extra steps that one lane needs do not change another
 * lane's result.
 */
final class Division {
    private static final int FUSED_QUOTIENT_BITS = 52;
    private static final int UNFUSED_QUOTIENT_BITS = 26;

    /** The binary orders of magnitude from the least double to the greatest. */
    private static final int EXPONENT_RANGE = 2098;

    private Division() {}

    static Real mod(Real a, Real b) {
        Real remainder = truncatedRemainder(a, b);
        return wentUp(remainder, b).select(remainder.plus(b), remainder).withSignOf(b);
    }

    static Real floorDivide(Real a, Real b) {
        Real remainder = truncatedRemainder(a, b);
        Real quotient = a.minus(remainder).over(b).minus(wentUp(remainder, b).select(1, 0));
        Real whole = floor(quotient);
        Real nearest = quotient.minus(whole).gt(0.5).select(whole.plus(1), whole);
        Real ratio = a.over(b);
        return b.eq(0).select(ratio, quotient.eq(0).select(a.constant(0).withSignOf(ratio), nearest));
    }

    /** Whether truncating the quotient rounded it up. */
    private static Mask wentUp(Real remainder, Real b) {
        return remainder.ne(0).and(remainder.lt(0).xor(b.lt(0)));
    }

    /** As Java's {@code %}. */
    private static Real truncatedRemainder(Real a, Real b) {
        VectorCode scope = a.scope();
        Real dividend = a.abs();
        Real divisor = b.abs();
        Code.Cell rest = scope.code().cell(step(dividend, divisor).val());
        scope.code()
                .when(
                        needsManySteps(dividend, divisor).any(),
                        () -> rest.set(scope.call("long_division", Division::longDivision, dividend, divisor)
                                .val()));
        return scope.real(rest.get()).withSignOf(a);
    }

    /** Takes away multiples of b 2^j, for falling j. */
    private static Real longDivision(Real a, Real b) {
        VectorCode scope = a.scope();
        Code code = scope.code();
        Code.Cell rest = code.cell(a.val());
        int bits = quotientBits(scope);
        Real unit = significand(b).times(Math.scalb(1.0, 1 - bits));
        code.loop(Val.of(EXPONENT_RANGE / (bits - 2) + 1), _ -> {
            Real dividend = scope.real(rest.get());
            code.when(
                    code.not(needsManySteps(dividend, b).any()),
                    () -> code.ret(step(dividend, b).val()));
            Real multiple = unit.times(dividend.over(significand(dividend)));
            rest.set(step(dividend, b.lt(multiple).select(multiple, b)).val());
        });
        return step(scope.real(rest.get()), b);
    }

    private static Mask needsManySteps(Real a, Real b) {
        return a.over(b)
                .gt(Math.scalb(1.0, quotientBits(a.scope())))
                .and(a.isBelowInfinity())
                .and(b.gt(0));
    }

    /** The remainder of magnitudes whose quotient is short. The rounded quotient is right, or too large by 1. */
    private static Real step(Real a, Real b) {
        Real rest = lessMultiple(a, floor(a.over(b)), b);
        return a.lt(b).select(a, rest.lt(0).select(rest.plus(b), rest));
    }

    private static Real lessMultiple(Real a, Real quotient, Real b) {
        if (a.scope().target().hasFusedMultiplyAdd()) {
            return quotient.negated().timesPlus(b, a);
        }
        // Each part of b leaves room for the quotient's bits, so that both products are exact.
        Real high = b.bits().and(-1L << (UNFUSED_QUOTIENT_BITS + 1)).asReal();
        return a.minus(quotient.times(high)).minus(quotient.times(b.minus(high)));
    }

    private static int quotientBits(VectorCode scope) {
        return scope.target().hasFusedMultiplyAdd() ? FUSED_QUOTIENT_BITS : UNFUSED_QUOTIENT_BITS;
    }

    /** From 1 to below 2, of a subnormal too. */
    private static Real significand(Real x) {
        Real normal = x.lt(Double.MIN_NORMAL).select(x.times(0x1p52), x);
        return normal.bits()
                .and(x.scope().fractionMask())
                .or(x.scope().bitsOf(1))
                .asReal();
    }
}
