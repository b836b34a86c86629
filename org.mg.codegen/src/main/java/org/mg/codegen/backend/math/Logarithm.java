package org.mg.codegen.backend.math;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;

/** log(2^k (1 + f)) = k ln(2) + 2 atanh(s), where s = f / (2 + f) and 1 + f is within a factor sqrt(2) of 1. */
final class Logarithm {

    /** (2 atanh(s) - 2s) / s^3 in z = s^2 up to 0.02944; minimax, error 2^-59.5. */
    private static final Polynomial FROM_CUBE = new Polynomial(
                    0.6666666666666734,
                    0.39999999999416547,
                    0.2857142874207778,
                    0.22222198596485854,
                    0.1818356349866042,
                    0.15314062760886368,
                    0.14795911386241611)
            .orInF32(0.66666776, 0.3997758, 0.29870927);

    /** (2 atanh(s) - 2s - 2s^3 / 3) / s^5 in z = s^2 up to 0.02944; minimax, error 2^-73.4. */
    private static final Polynomial FROM_FIFTH = new Polynomial(
            0.3999999999999998,
            0.2857142857144384,
            0.22222222217789755,
            0.181818188439879,
            0.15384558429057402,
            0.1333626447443627,
            0.11675781251301444,
            0.11981749032640378);

    /** What the double nearest to 2/3 lacks. */
    private static final double TWO_THIRDS_LOW = 0x1p-53 / 3;

    private Logarithm() {}

    /** So few bits of ln(2) that its product with any exponent of x's precision is exact. */
    static double ln2High(Real x) {
        return x.scope().pick(0x1.62e42fefa38p-1, 0x1.62e4p-1);
    }

    static double ln2Low(Real x) {
        return x.scope().pick(0x1.ef35793c7673p-45, 0x1.7f7d1cp-20);
    }

    static Real log(Real x) {
        Split split = Split.of(x);
        return withSpecialCases(x, split.log(split.k.times(ln2Low(x))));
    }

    static Real log1p(Real x) {
        Real result = withSpecialCases(x.plus(1), log1pOfOrdinary(x));
        return x.eq(0).select(x, result);
    }

    /** For a finite x above -1: log(u + lost) = log(u) + lost / u, where u is 1 + x as rounded. */
    static Real log1pOfOrdinary(Real x) {
        Wide u = Wide.sum(x.constant(1), x);
        Split split = Split.ofNormal(u.high());
        return split.log(split.k.timesPlus(ln2Low(x), u.low().over(u.high())));
    }

    /** To about 64 bits, for a positive and finite x. */
    static Wide wideLog(Real x) {
        Split split = Split.of(x);
        Wide s = quotient(split.f, Wide.sum(x.constant(2), split.f));
        Wide z = s.times(s);
        Wide twoThirds = new Wide(x.constant(2.0 / 3), x.constant(TWO_THIRDS_LOW));
        Wide fromCube = twoThirds.plus(z.rounded().times(FROM_FIFTH.at(z.high())));
        Wide twiceS = new Wide(s.high().times(2), s.low().times(2));
        Wide ofSignificand = twiceS.plus(s.times(z).times(fromCube));
        return new Wide(split.k.times(ln2High(x)), split.k.times(ln2Low(x))).plus(ofSignificand);
    }

    private static Wide quotient(Real dividend, Wide divisor) {
        Real reciprocal = divisor.high().reciprocal();
        Real high = dividend.times(reciprocal);
        Wide back = divisor.times(high);
        return new Wide(high, dividend.minus(back.high()).minus(back.low()).times(reciprocal));
    }

    private static Real withSpecialCases(Real x, Real ordinary) {
        return x.gt(0).select(x.isBelowInfinity().select(ordinary, x), x.eq(0).select(NEGATIVE_INFINITY, NaN));
    }

    /** 2^k (1 + f). */
    private record Split(Real k, Real f) {
        static Split of(Real x) {
            VectorCode scope = x.scope();
            Mask subnormal = x.lt(scope.pick(Double.MIN_NORMAL, (double) Float.MIN_NORMAL));
            return of(
                    subnormal.select(x.times(scope.leastWhole()), x),
                    subnormal.select(bias(scope) + scope.fractionBits(), bias(scope)));
        }

        static Split ofNormal(Real x) {
            return of(x, x.constant(bias(x.scope())));
        }

        private static double bias(VectorCode scope) {
            return scope.leastWhole() + scope.exponentBias();
        }

        /** The offset carries into the exponent field just where the significand is to be halved. */
        private static Split of(Real x, Real bias) {
            VectorCode scope = x.scope();
            long least = scope.bitsOf(Math.sqrt(0.5));
            Bits offset = x.bits().plus(scope.bitsOf(1) - least);
            Real exponent =
                    offset.shiftedRight(scope.fractionBits()).aboveLeastWhole().minus(bias);
            Real significand = offset.and(scope.fractionMask()).plus(least).asReal();
            return new Split(exponent, significand.minus(1));
        }

        /** Since 2s = f - sf, the leading term can be f, which is exact. */
        Real log(Real smallAddend) {
            Real s = f.over(f.plus(2));
            Real z = s.squared();
            Real tail = s.timesPlus(z.timesPlus(FROM_CUBE.at(z), f.negated()), smallAddend);
            return k.timesPlus(ln2High(k), f.plus(tail));
        }
    }
}
