package org.mg.codegen.backend.math;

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
                    2.503399652216767e-08)
            .orInF32(0.49999994, 0.16666521, 0.041668262, 0.008368675, 0.0013821055);

    /** This far from 0, one of e^x and 1 is less than a rounding of the other. */
    private static final double ONE_IS_LOST = 40;

    private Exponential() {}

    static Real exp(Real x) {
        return withoutOverflow(x.atMost(limit(x.scope())));
    }

    /** 2^k (e^r - 1) + (2^k - 1), which loses no digits near 0. */
    static Real expm1(Real x) {
        Real bounded = x.atMost(limit(x.scope())).atLeast(-ONE_IS_LOST);
        Power power = Power.nearest(bounded);
        Real r = power.remainderOf(bounded);
        Real grown = r.squared().timesPlus(TAIL.at(r), r);
        Real scale = power.timesModerate(x.constant(1));
        Real result = x.gt(ONE_IS_LOST).select(power.times(grown.plus(1)), grown.timesPlus(scale, scale.minus(1)));
        return x.eq(0).select(x, result);
    }

    /** For an x that cannot overflow, which spares a clamp. */
    static Real withoutOverflow(Real x) {
        Real bounded = x.atLeast(-limit(x.scope()));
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
        Real high =
                x.high().atMost(limit(x.high().scope())).atLeast(-limit(x.high().scope()));
        Real low = high.eq(x.high()).select(x.low(), high.constant(0));
        Power power = Power.nearest(high);
        Wide reduced = Wide.sum(
                power.k.timesPlus(-Logarithm.ln2High(high), high), power.k.timesPlus(-Logarithm.ln2Low(high), low));
        Real r = reduced.high();
        Wide linear = Wide.sum(r.constant(1), r);
        Real small = reduced.low().timesPlus(linear.high(), linear.low());
        return power.times(linear.high().plus(r.squared().timesPlus(TAIL.at(r), small)));
    }

    /** Far enough out to give 0 or infinity, and near enough for 2^(k/2) to be a normal number. */
    private static double limit(VectorCode scope) {
        return scope.pick(1000, 120);
    }

    private static Real nearZero(Real r) {
        return r.squared().timesPlus(TAIL.at(r), r).plus(1);
    }

    /** 2^k. The low bits of {@code biased} are k plus twice the exponent bias. */
    private record Power(Real k, Bits biased) {

        static Power nearest(Real x) {
            double shift = Rounding.toWhole(x.scope()) + 2 * x.scope().exponentBias();
            Real shifted = x.timesPlus(1 / Math.log(2), shift);
            return new Power(shifted.minus(shift), shifted.bits());
        }

        Real remainderOf(Real x) {
            return k.timesPlus(-Logarithm.ln2Low(k), k.timesPlus(-Logarithm.ln2High(k), x));
        }

        /** In two halves, so that overflow and gradual underflow take care of themselves. */
        Real times(Real x) {
            Bits half = biased.shiftedRight(1);
            return x.times(withExponent(half)).times(withExponent(biased.minus(half)));
        }

        Real timesModerate(Real x) {
            return x.times(withExponent(biased.plus(-x.scope().exponentBias())));
        }

        private static Real withExponent(Bits field) {
            return field.shiftedLeft(field.scope().fractionBits()).asReal();
        }
    }
}
