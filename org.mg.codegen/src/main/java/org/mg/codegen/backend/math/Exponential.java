package org.mg.codegen.backend.math;

import static org.mg.codegen.backend.math.Bits.EXPONENT_BIAS;
import static org.mg.codegen.backend.math.Bits.FRACTION_WIDTH;
import static org.mg.codegen.backend.math.Logarithm.LN2_HIGH;
import static org.mg.codegen.backend.math.Logarithm.LN2_LOW;

/** e^x = 2^k e^r, where k is whole and |r| is at most ln(2) / 2. */
final class Exponential {
    /** (e^r - 1 - r) / r^2 for |r| up to 0.3467; minimax, error 2^-57.7. */
    private static final Polynomial TAIL = new Polynomial(
            0.5000000000000011,
            0.16666666666666463,
            0.04166666666652613,
            0.008333333333455907,
            0.0013888888944717315,
            0.00019841269602777288,
            2.480149193471215e-05,
            2.7557489574368993e-06,
            2.763067899233705e-07,
            2.503399652216767e-08);

    /** Far enough out to give 0 or infinity, and near enough for 2^(k/2) to be a normal double. */
    private static final double LIMIT = 1000;

    /** This far from 0, one of e^x and 1 is less than a rounding of the other. */
    private static final double ONE_IS_LOST = 40;

    private Exponential() {}

    static Real exp(Real x) {
        return withoutOverflow(x.atMost(LIMIT));
    }

    /** 2^k (e^r - 1) + (2^k - 1), which loses no digits near 0. */
    static Real expm1(Real x) {
        Real bounded = x.atMost(LIMIT).atLeast(-ONE_IS_LOST);
        Power power = Power.nearest(bounded);
        Real r = power.remainderOf(bounded);
        Real grown = r.squared().timesPlus(TAIL.at(r), r);
        Real scale = power.timesModerate(x.constant(1));
        Real result = x.gt(ONE_IS_LOST).select(power.times(grown.plus(1)), grown.timesPlus(scale, scale.minus(1)));
        return x.eq(0).select(x, result);
    }

    /** For an x that cannot overflow, which spares a clamp. */
    static Real withoutOverflow(Real x) {
        Real bounded = x.atLeast(-LIMIT);
        Power power = Power.nearest(bounded);
        return power.times(nearZero(power.remainderOf(bounded)));
    }

    /** For a result that is far from overflow and underflow. */
    static Real ofModerate(Real x) {
        Power power = Power.nearest(x);
        return power.timesModerate(nearZero(power.remainderOf(x)));
    }

    /** Is off by well under half an ULP before its last rounding, so a result that is a double comes out exactly. */
    static Real ofWide(Wide x) {
        Real high = x.high().atMost(LIMIT).atLeast(-LIMIT);
        Real low = high.eq(x.high()).select(x.low(), high.constant(0));
        Power power = Power.nearest(high);
        Wide reduced = Wide.sum(power.k.timesPlus(-LN2_HIGH, high), power.k.timesPlus(-LN2_LOW, low));
        Real r = reduced.high();
        Wide linear = Wide.sum(r.constant(1), r);
        Real small = reduced.low().timesPlus(linear.high(), linear.low());
        return power.times(linear.high().plus(r.squared().timesPlus(TAIL.at(r), small)));
    }

    private static Real nearZero(Real r) {
        return r.squared().timesPlus(TAIL.at(r), r).plus(1);
    }

    /** 2^k. The low bits of {@code biased} are k plus twice the exponent bias. */
    private record Power(Real k, Bits biased) {
        private static final double SHIFT = Rounding.TO_WHOLE + 2 * EXPONENT_BIAS;

        static Power nearest(Real x) {
            Real shifted = x.timesPlus(1 / (LN2_HIGH + LN2_LOW), SHIFT);
            return new Power(shifted.minus(SHIFT), shifted.bits());
        }

        Real remainderOf(Real x) {
            return k.timesPlus(-LN2_LOW, k.timesPlus(-LN2_HIGH, x));
        }

        /** In two halves, so that overflow and gradual underflow take care of themselves. */
        Real times(Real x) {
            Bits half = biased.shiftedRight(1);
            return x.times(withExponent(half)).times(withExponent(biased.minus(half)));
        }

        Real timesModerate(Real x) {
            return x.times(withExponent(biased.plus(-EXPONENT_BIAS)));
        }

        private static Real withExponent(Bits field) {
            return field.shiftedLeft(FRACTION_WIDTH).asReal();
        }
    }
}
