package org.mg.codegen.backend.math;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TWO;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.IntFunction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;

/** The inexact functions from their power series, good to more than 25 digits. */
final class Reference {
    private static final MathContext DIGITS = new MathContext(40);

    /** Enough to take the whole turns out of the greatest double. */
    private static final MathContext PI_DIGITS = new MathContext(400);

    private static final BigDecimal PI = gaussLegendrePi();
    private static final BigDecimal ROOT_PI = PI.sqrt(DIGITS);
    private static final BigDecimal LN2 = twiceAtanh(ONE.divide(BigDecimal.valueOf(3), DIGITS));

    /** Past this, e to the power is far outside the doubles, and its digits no longer matter. */
    private static final BigDecimal SATURATED = BigDecimal.valueOf(2000);

    private Reference() {}

    /** For finite operands in the function's domain. */
    static BigDecimal value(ScalarFunction function, double... operands) {
        BigDecimal x = new BigDecimal(operands[0]);
        return switch (function) {
            case EXP -> exp(x);
            case LOG -> log(x);
            case LOG1P -> log1p(x);
            case TANH -> tanh(x);
            case SIGMOID -> ONE.divide(ONE.add(exp(x.negate()), DIGITS), DIGITS);
            case TANH_SLOPE ->
                TWO.divide(exp(x).add(exp(x.negate()), DIGITS), DIGITS).pow(2, DIGITS);
            case SOFTPLUS -> log1p(exp(x.abs().negate())).add(x.max(ZERO), DIGITS);
            case ERF -> erf(x);
            case EXPM1 -> expm1(x);
            case ERFC -> erfc(x);
            case ATAN2 -> atan2(x, new BigDecimal(operands[1]));
            case SIN -> sin(x);
            case COS -> sin(x.add(PI.divide(TWO)));
            case POW -> pow(x, operands[1]);
            case NORMAL -> normal(operands[0], operands[1]);
            default -> throw new IllegalArgumentException(function + " is exact");
        };
    }

    /** The distance in units of the spacing of the precision at the true value. */
    static double ulpsOff(ElementType element, double actual, BigDecimal truth) {
        double nearest = element.round(truth.doubleValue());
        if (!Double.isFinite(actual) || !Double.isFinite(nearest)) {
            return actual == nearest ? 0 : Double.POSITIVE_INFINITY;
        }
        boolean roundedOutward = new BigDecimal(nearest).abs().compareTo(truth.abs()) > 0;
        double ulp = ulp(element, roundedOutward ? nearest * element.belowOne() : nearest);
        return new BigDecimal(actual)
                .subtract(truth, DIGITS)
                .abs()
                .divide(new BigDecimal(ulp), MathContext.DECIMAL32)
                .doubleValue();
    }

    static double ulp(ElementType element, double value) {
        return element == ElementType.F32 ? Math.ulp((float) value) : Math.ulp(value);
    }

    /** The angle is rounded, as in the definition. */
    private static BigDecimal normal(double seed, double position) {
        double first = ScalarFunction.RANDOM.apply(-1 - seed, 2 * position);
        double angle = 2 * Math.PI * ScalarFunction.RANDOM.apply(-1 - seed, 2 * position + 1);
        return log1p(new BigDecimal(-first))
                .multiply(TWO.negate())
                .sqrt(DIGITS)
                .multiply(value(ScalarFunction.COS, angle), DIGITS);
    }

    private static BigDecimal exp(BigDecimal any) {
        BigDecimal x = any.min(SATURATED).max(SATURATED.negate());
        int k = (int) Math.round(x.doubleValue() / Math.log(2));
        BigDecimal r = x.subtract(LN2.multiply(BigDecimal.valueOf(k)), DIGITS);
        return series(ONE, n -> scaled(r, 1, n)).multiply(TWO.pow(k, DIGITS), DIGITS);
    }

    private static BigDecimal log(BigDecimal x) {
        int k = (int) Math.round(Math.log(x.doubleValue()) / Math.log(2));
        BigDecimal m = k == 0 ? x : x.multiply(TWO.pow(-k, DIGITS), DIGITS);
        return twiceAtanh(m.subtract(ONE).divide(m.add(ONE), DIGITS)).add(LN2.multiply(BigDecimal.valueOf(k)), DIGITS);
    }

    private static BigDecimal log1p(BigDecimal x) {
        return Math.abs(x.doubleValue()) < 0.25 ? twiceAtanh(x.divide(TWO.add(x, DIGITS), DIGITS)) : log(ONE.add(x));
    }

    private static BigDecimal twiceAtanh(BigDecimal s) {
        BigDecimal square = s.multiply(s, DIGITS);
        return series(s.multiply(TWO), n -> scaled(square, 2L * n - 1, 2L * n + 1));
    }

    private static BigDecimal expm1(BigDecimal x) {
        return x.abs().compareTo(TWO) < 0 ? series(x, n -> scaled(x, 1, n + 1L)) : exp(x).subtract(ONE, DIGITS);
    }

    /** From 3 on by Laplace's continued fraction, since 1 - erf would lose the digits. */
    private static BigDecimal erfc(BigDecimal x) {
        if (x.doubleValue() < 3) {
            return ONE.subtract(erf(x), DIGITS);
        }
        BigDecimal fraction = x;
        for (int k = 200; k > 0; k--) {
            fraction = x.add(BigDecimal.valueOf(k / 2.0).divide(fraction, DIGITS), DIGITS);
        }
        return exp(x.multiply(x, DIGITS).negate()).divide(fraction.multiply(ROOT_PI), DIGITS);
    }

    /** By Euler's series, for a point that is not the origin. */
    private static BigDecimal atan2(BigDecimal y, BigDecimal x) {
        BigDecimal square = x.multiply(x, DIGITS).add(y.multiply(y, DIGITS), DIGITS);
        BigDecimal share = x.abs().min(y.abs()).pow(2, DIGITS).divide(square, DIGITS);
        BigDecimal small =
                series(x.multiply(y, DIGITS).abs().divide(square, DIGITS), n -> scaled(share, 2L * n, 2L * n + 1));
        BigDecimal acute = y.abs().compareTo(x.abs()) > 0 ? PI.divide(TWO).subtract(small, DIGITS) : small;
        BigDecimal angle = x.signum() < 0 ? PI.subtract(acute, DIGITS) : acute;
        return y.signum() < 0 ? angle.negate() : angle;
    }

    private static BigDecimal tanh(BigDecimal x) {
        BigDecimal expm1 = expm1(x.multiply(TWO, DIGITS));
        return expm1.divide(expm1.add(TWO, DIGITS), DIGITS);
    }

    private static BigDecimal erf(BigDecimal x) {
        if (x.abs().compareTo(BigDecimal.TEN) > 0) {
            return BigDecimal.valueOf(x.signum()); // To 44 digits.
        }
        BigDecimal square = x.multiply(x, DIGITS);
        BigDecimal sum = series(x.multiply(TWO), n -> scaled(square, 2, 2L * n + 1));
        return sum.multiply(exp(square.negate())).divide(ROOT_PI, DIGITS);
    }

    private static BigDecimal sin(BigDecimal x) {
        BigDecimal halfTurns = x.divide(PI, 0, RoundingMode.HALF_EVEN);
        BigDecimal r = x.subtract(halfTurns.multiply(PI)).round(DIGITS);
        BigDecimal square = r.multiply(r, DIGITS);
        BigDecimal sine = series(r, n -> scaled(square, -1, 2L * n * (2L * n + 1)));
        return halfTurns.toBigInteger().testBit(0) ? sine.negate() : sine;
    }

    private static BigDecimal pow(BigDecimal x, double y) {
        BigDecimal magnitude = exp(log(x.abs()).multiply(new BigDecimal(y), DIGITS));
        return x.signum() < 0 && y % 2 != 0 ? magnitude.negate() : magnitude;
    }

    /** Term n is the one before it times {@code ratio(n)}. */
    private static BigDecimal series(BigDecimal first, IntFunction<BigDecimal> ratio) {
        BigDecimal term = first.round(DIGITS);
        BigDecimal sum = term;
        for (int n = 1; term.abs().compareTo(sum.abs().scaleByPowerOfTen(-34)) > 0; n++) {
            term = term.multiply(ratio.apply(n), DIGITS);
            sum = sum.add(term, DIGITS);
        }
        return sum;
    }

    private static BigDecimal scaled(BigDecimal x, long numerator, long denominator) {
        return x.multiply(BigDecimal.valueOf(numerator)).divide(BigDecimal.valueOf(denominator), DIGITS);
    }

    private static BigDecimal gaussLegendrePi() {
        BigDecimal a = ONE;
        BigDecimal b = new BigDecimal("0.5").sqrt(PI_DIGITS);
        BigDecimal t = new BigDecimal("0.25");
        for (int step = 0; step < 10; step++) {
            BigDecimal mean = a.add(b).divide(TWO, PI_DIGITS);
            b = a.multiply(b).sqrt(PI_DIGITS);
            t = t.subtract(a.subtract(mean).pow(2).multiply(TWO.pow(step)), PI_DIGITS);
            a = mean;
        }
        return a.multiply(b).divide(t, PI_DIGITS);
    }
}
