package org.mg.codegen.backend.math;

/**
 * A double-double: the unevaluated sum of a double and a much smaller one, for about twice the precision. Nothing may
 * overflow.
 */
record Wide(Real high, Real low) {
    /** Exact if {@code larger} is so in magnitude, or is 0, or if the sum fits in a double. */
    static Wide sum(Real larger, Real smaller) {
        Real high = larger.plus(smaller);
        return new Wide(high, smaller.minus(high.minus(larger)));
    }

    /** Exact unless it underflows. Without a fused multiply-add this is Dekker's method. */
    static Wide product(Real a, Real b) {
        Real high = a.times(b);
        if (a.scope().target().hasFusedMultiplyAdd()) {
            return new Wide(high, a.timesPlus(b, high.negated()));
        }
        Wide x = halves(a);
        Wide y = halves(b);
        Real low = x.high.times(y.high)
                .minus(high)
                .plus(x.high.times(y.low))
                .plus(x.low.times(y.high))
                .plus(x.low.times(y.low));
        return new Wide(high, low);
    }

    /** Two parts of 26 bits each, whose products are exact. */
    private static Wide halves(Real x) {
        Real scaled = x.times(0x1p27 + 1);
        Real high = scaled.minus(scaled.minus(x));
        return new Wide(high, x.minus(high));
    }

    /** For an addend that {@link #sum} takes as the smaller. */
    Wide plus(Real smaller) {
        return sum(high, smaller).plusTiny(low);
    }

    Wide plus(Wide smaller) {
        return plus(smaller.high).plusTiny(smaller.low);
    }

    Wide plusTiny(Real tiny) {
        return new Wide(high, low.plus(tiny));
    }

    Wide times(Real other) {
        Wide leading = product(high, other);
        return new Wide(leading.high, low.timesPlus(other, leading.low));
    }

    Wide times(Wide other) {
        Wide leading = times(other.high);
        return new Wide(leading.high, high.timesPlus(other.low, leading.low));
    }

    Real rounded() {
        return high.plus(low);
    }
}
