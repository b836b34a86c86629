package org.mg.charts;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as the language prints them. */
public final class Numerals {
    private Numerals() {}

    /** As C's {@code %g} with so many digits, but with no zeros in the exponent. */
    public static String of(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < Math.max(digits, 6)
                ? rounded.toPlainString()
                : rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }

    /** Six digits, or all of a whole number. */
    public static String of(double value) {
        return of(value, value == Math.rint(value) ? 16 : 6);
    }

    /** With the digits that tell it from its neighbours. */
    public static String exact(double value) {
        return of(value, 17);
    }
}
