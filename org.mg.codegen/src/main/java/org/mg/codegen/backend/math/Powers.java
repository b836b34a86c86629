package org.mg.codegen.backend.math;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.mg.codegen.backend.math.Rounding.floor;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.loops.Val;

/** x^y = e^(y log x), with the special cases of IEEE 754. */
final class Powers {
    /** By constant exponent. None overflows or underflows on the way unless its result does. */
    private static final Map<Double, UnaryOperator<Real>> SHORTCUTS = Map.of(
            0.0,
            x -> x.constant(1),
            1.0,
            x -> x,
            2.0,
            Real::squared,
            3.0,
            x -> x.squared().times(x),
            4.0,
            x -> x.squared().squared(),
            -1.0,
            Real::reciprocal,
            -2.0,
            x -> x.reciprocal().over(x),
            0.5,
            Powers::root,
            -0.5,
            x -> root(x).reciprocal(),
            1.5,
            x -> root(x).times(x.abs()));

    /** With this exponent every base but 1 and -1 gives 0 or infinity, yet y log x is far from overflow. */
    private static final double SATURATING_EXPONENT = 0x1p70;

    private Powers() {}

    static Real pow(Real x, Real y) {
        UnaryOperator<Real> shortcut = y.val() instanceof Val.Real constant ? SHORTCUTS.get(constant.value()) : null;
        return shortcut != null ? shortcut.apply(x) : x.scope().callInF64("pow", Powers::general, x, y);
    }

    /** Unlike the square root, this takes -0 to +0 and -infinity to +infinity. */
    private static Real root(Real x) {
        return x.eq(NEGATIVE_INFINITY).select(POSITIVE_INFINITY, x.sqrt().abs());
    }

    private static Real general(Real x, Real y) {
        Real magnitude = ofMagnitude(x.abs(), y);
        Real half = y.times(0.5);
        Mask whole = floor(y).eq(y);
        Mask odd = whole.and(floor(half).ne(half));
        Real signed = odd.select(magnitude.withSignOf(x), magnitude);
        Real real = whole.select(signed, x.negated().isPositiveAndFinite().select(NaN, magnitude));
        return y.eq(0).or(x.eq(1)).select(1, real);
    }

    private static Real ofMagnitude(Real x, Real y) {
        Real exponent = y.atMost(SATURATING_EXPONENT).atLeast(-SATURATING_EXPONENT);
        Real ordinary = Exponential.ofWide(Logarithm.wideLog(x).times(exponent));
        // For 0, infinity and NaN.
        Real extreme = y.gt(0).select(x, y.lt(0).select(x.reciprocal(), y));
        return x.isPositiveAndFinite().select(ordinary, extreme);
    }
}
