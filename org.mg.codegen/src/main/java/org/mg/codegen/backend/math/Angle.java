package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Code;
import org.mg.dsl.shape.ElementType;

/**
 * Range reduction for sine and cosine: an angle as a number of quarter turns, modulo 4, and a remainder within pi/4. A
 * double can lie within 2^-61 of a multiple of pi/2, so this takes far more digits of pi than a double has.
 */
record Angle(Bits quarterTurns, Real rest) {
    private static final double HUGE = 0x1p20;
    private static final double WITHIN_AN_EIGHTH_TURN = 0.785;

    // The parts of pi/2. The first three have 33 bits at most, so their products with a count below HUGE are exact.
    private static final double QUARTER_TURN_1 = 0x1.921fb544p0;
    private static final double QUARTER_TURN_2 = 0x1.0b4611a6p-34;
    private static final double QUARTER_TURN_3 = 0x1.3198a2ep-69;
    private static final double QUARTER_TURN_4 = 0x1.b839a252049c1p-104;

    /** What the double nearest to pi/2 lacks. */
    private static final double QUARTER_TURN_LOW = 0x1.1a62633145c07p-54;

    /** Two digits hold a significand, and sums of products of digits fit in a word. */
    private static final int DIGIT_WIDTH = 27;

    private static final long DIGIT = (1L << DIGIT_WIDTH) - 1;

    /** Two bits of quarter turns, 61 that may cancel, 53 to keep, 53 that the truncation spoils, and some to spare. */
    private static final int DIGITS = 7;

    /** For an x that is not negative. Infinity leaves a rest of NaN. */
    static Angle of(Real x) {
        VectorCode scope = x.scope();
        if (scope.lanes() > 1) {
            return ofAny(x);
        }
        // A lone value waits for each step, so it skips those that would change nothing.
        Code code = scope.code();
        Code.Cell turns = code.cell(scope.bits(0).val());
        Code.Cell rest = code.cell(x.val());
        code.when(code.not(x.lt(WITHIN_AN_EIGHTH_TURN).val()), () -> {
            Angle angle = ofAny(x);
            turns.set(angle.quarterTurns.val());
            rest.set(angle.rest.val());
        });
        return new Angle(new Bits(scope, turns.get()), scope.real(rest.get()));
    }

    private static Angle ofAny(Real x) {
        ElementType element = x.scope().element();
        Real wide = x.in(ElementType.F64);
        Angle angle = of(wide, element == ElementType.F64 ? ofModerate(wide) : ofModerateF32(wide));
        return new Angle(angle.quarterTurns.in(element), angle.rest.in(element));
    }

    private static Angle of(Real x, Angle moderate) {
        VectorCode scope = x.scope();
        Code code = scope.code();
        Code.Cell turns = code.cell(moderate.quarterTurns.val());
        Code.Cell rest = code.cell(moderate.rest.val());
        Mask isHuge = x.ge(HUGE).and(x.isBelowInfinity());
        code.when(isHuge.any(), () -> {
            Angle huge = ofHuge(isHuge.select(x, x.constant(HUGE)));
            turns.set(code.select(isHuge.val(), huge.quarterTurns.val(), moderate.quarterTurns.val()));
            rest.set(isHuge.select(huge.rest, moderate.rest).val());
        });
        return new Angle(new Bits(scope, turns.get()), scope.real(rest.get()));
    }

    /** Cody and Waite's method. */
    private static Angle ofModerate(Real x) {
        Real shifted = x.timesPlus(2 / Math.PI, Rounding.toWhole(x.scope()));
        Real turns = shifted.minus(Rounding.toWhole(x.scope()));
        Wide rest = Wide.sum(turns.timesPlus(-QUARTER_TURN_1, x), turns.times(-QUARTER_TURN_2))
                .plus(turns.times(-QUARTER_TURN_3));
        return new Angle(shifted.bits(), rest.high().plus(turns.timesPlus(-QUARTER_TURN_4, rest.low())));
    }

    /** An f32 leaves so many bits of an f64 spare that two parts of pi/2 are enough. */
    private static Angle ofModerateF32(Real x) {
        Real shifted = x.timesPlus(2 / Math.PI, Rounding.toWhole(x.scope()));
        Real turns = shifted.minus(Rounding.toWhole(x.scope()));
        return new Angle(
                shifted.bits(),
                turns.timesPlus(-(QUARTER_TURN_2 + QUARTER_TURN_3), turns.timesPlus(-QUARTER_TURN_1, x)));
    }

    /** Payne and Hanek's method. */
    private static Angle ofHuge(Real x) {
        Bits[] digits = quarterTurnsModuloFour(x);
        int point = DIGIT_WIDTH - 2;
        Bits turns = digits[0].plus(1L << (point - 1)).shiftedRight(point);
        Real leading = digits[0]
                .smallToReal()
                .timesPlus(Math.scalb(1.0, -point), turns.smallToReal().negated());
        Wide fraction = new Wide(leading, x.constant(0));
        for (int i = 1; i < DIGITS - 2; i++) {
            fraction = fraction.plus(digits[i].smallToReal().times(Math.scalb(1.0, -point - i * DIGIT_WIDTH)));
        }
        Wide quarterTurn = new Wide(x.constant(Math.PI / 2), x.constant(QUARTER_TURN_LOW));
        return new Angle(turns, fraction.times(quarterTurn).rounded());
    }

    /** x 2/pi in fixed point, first digit first. The leading bits of 2/pi only add whole turns, and are skipped. */
    private static Bits[] quarterTurnsModuloFour(Real x) {
        VectorCode scope = x.scope();
        Bits significand = x.bits().and(scope.fractionMask()).or(1L << scope.fractionBits());
        Bits low = significand.and(DIGIT);
        Bits high = significand.shiftedRight(DIGIT_WIDTH);
        Bits exponent = x.bits().shiftedRight(scope.fractionBits()).plus(-scope.exponentBias() - scope.fractionBits());
        Bits[] digits = new Bits[DIGITS];
        Bits carry = x.scope().bits(0);
        for (int i = DIGITS - 1; i >= 0; i--) {
            Bits factor = TwoOverPi.bits(exponent.plus((long) i * DIGIT_WIDTH - 2), DIGIT_WIDTH);
            Bits column = low.times(factor).plus(carry);
            digits[i] = column.and(DIGIT);
            carry = column.shiftedRight(DIGIT_WIDTH).plus(high.times(factor));
        }
        return digits;
    }
}
