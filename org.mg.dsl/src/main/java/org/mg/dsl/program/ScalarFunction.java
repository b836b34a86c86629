package org.mg.dsl.program;

import java.util.Locale;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.mg.dsl.shape.ElementType;

/** The functions that apply to each element. {@link #apply} is their definition. */
public enum ScalarFunction {
    NEG(1),
    RELU(1),
    EXP(1),
    EXPM1(1),
    SQRT(1),
    LOG(1),
    ABS(1),
    TANH(1),
    /** The derivative of {@code tanh}. Computed as {@code 1 - y * y}, it would round to 0 in the tails. */
    TANH_SLOPE(1),
    SIGMOID(1),
    SOFTPLUS(1),
    LOG1P(1),
    ERF(1),
    ERFC(1),
    SIN(1),
    COS(1),
    FLOOR(1),
    ADD(2),
    SUB(2),
    MUL(2),
    DIV(2),
    /**
     * A product with a strong zero: 0 times anything, even an infinity or NaN, is 0, of either sign. Derivatives use it,
     * so that an element that the result does not depend on cannot make a gradient NaN.
     */
    STRONG_MUL(2),
    /** Likewise, 0 divided by anything is 0. */
    STRONG_DIV(2),
    FLOORDIV(2),
    MOD(2),
    POW(2),
    ATAN2(2),
    MAXIMUM(2),
    MINIMUM(2),
    LT(2),
    LE(2),
    GT(2),
    GE(2),
    EQ(2),
    NE(2),
    /** Of a seed and a position, both whole: what {@code uniform} gives there. */
    RANDOM(2),
    /** Likewise for {@code normal}. */
    NORMAL(2),
    WHERE(3);

    private final int arity;

    ScalarFunction(int arity) {
        this.arity = arity;
    }

    public int arity() {
        return arity;
    }

    /** The name in the {@code mg} dialect and in run-time messages. */
    public String mnemonic() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether every implementation gives the same bits. The others are only close. */
    public boolean isExact() {
        return switch (this) {
            case EXP, EXPM1, ERFC, ATAN2, LOG, TANH, SIGMOID, TANH_SLOPE, SOFTPLUS, LOG1P, ERF, SIN, COS, POW, NORMAL ->
                false;
            case NEG,
                    RELU,
                    SQRT,
                    ABS,
                    FLOOR,
                    ADD,
                    SUB,
                    MUL,
                    DIV,
                    STRONG_MUL,
                    STRONG_DIV,
                    FLOORDIV,
                    MOD,
                    MAXIMUM,
                    MINIMUM,
                    LT,
                    LE,
                    GT,
                    GE,
                    EQ,
                    NE,
                    RANDOM,
                    WHERE -> true;
        };
    }

    public boolean passesGradientTo(int operand) {
        return switch (this) {
            case FLOOR, FLOORDIV, LT, LE, GT, GE, EQ, NE, RANDOM, NORMAL -> false;
            case WHERE -> operand > 0;
            case NEG,
                    RELU,
                    EXP,
                    EXPM1,
                    ERFC,
                    ATAN2,
                    SQRT,
                    LOG,
                    ABS,
                    TANH,
                    SIGMOID,
                    TANH_SLOPE,
                    SOFTPLUS,
                    LOG1P,
                    ERF,
                    SIN,
                    COS,
                    ADD,
                    SUB,
                    MUL,
                    DIV,
                    STRONG_MUL,
                    STRONG_DIV,
                    MOD,
                    POW,
                    MAXIMUM,
                    MINIMUM -> true;
        };
    }

    /** Whether its operands are a seed and a position, which are f64 in any precision. */
    public boolean isDraw() {
        return this == RANDOM || this == NORMAL;
    }

    /** The definition in a precision. A uniform draw stays below 1. */
    public double apply(ElementType precision, double... operands) {
        double rounded = precision.round(apply(operands));
        return this == RANDOM ? Math.min(rounded, precision.belowOne()) : rounded;
    }

    public double apply(double... operands) {
        double a = operands[0];
        double b = arity > 1 ? operands[1] : 0;
        return switch (this) {
            case NEG -> -a;
            case RELU -> Math.max(a, 0.0);
            case EXP -> StrictMath.exp(a);
            case EXPM1 -> StrictMath.expm1(a);
            case SQRT -> Math.sqrt(a);
            case LOG -> StrictMath.log(a);
            case ABS -> Math.abs(a);
            case TANH -> tanh(a);
            case SIGMOID -> StrictMath.exp(Math.min(a, 0)) / (1 + StrictMath.exp(-Math.abs(a)));
            case TANH_SLOPE -> tanhSlope(a);
            case SOFTPLUS -> Math.max(a, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(a)));
            case LOG1P -> StrictMath.log1p(a);
            case ERF -> Erf.value(a);
            case ERFC -> Erfc.value(a);
            case SIN -> StrictMath.sin(a);
            case COS -> StrictMath.cos(a);
            case FLOOR -> Math.floor(a);
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case STRONG_MUL -> a == 0 || b == 0 ? 0 : a * b;
            case STRONG_DIV -> a == 0 ? 0 : a / b;
            case FLOORDIV -> floorDivide(a, b);
            case MOD -> floorRemainder(a, b);
            case POW -> power(a, b);
            case ATAN2 -> StrictMath.atan2(a, b);
            case MAXIMUM -> Math.max(a, b);
            case MINIMUM -> Math.min(a, b);
            case LT -> a < b ? 1 : 0;
            case LE -> a <= b ? 1 : 0;
            case GT -> a > b ? 1 : 0;
            case GE -> a >= b ? 1 : 0;
            case EQ -> a == b ? 1 : 0;
            case NE -> a != b ? 1 : 0;
            case RANDOM -> (mix(mix((long) a) + ((long) b + 1) * 0x9E3779B97F4A7C15L) >>> 11) * 0x1p-53;
            case NORMAL ->
                Math.sqrt(-2 * StrictMath.log(1 - RANDOM.apply(-1 - a, 2 * b)))
                        * StrictMath.cos(2 * Math.PI * RANDOM.apply(-1 - a, 2 * b + 1));
            case WHERE -> a != 0 ? b : operands[2];
        };
    }

    /** Java's is over 2 ULP off in places. This one takes back the roundings of the sum and of the quotient. */
    private static double tanh(double x) {
        if (!(Math.abs(x) < 1)) {
            return StrictMath.tanh(x);
        }
        double grown = StrictMath.expm1(2 * Math.abs(x));
        double sum = 2 + grown;
        double quotient = grown / sum;
        double rest = Math.fma(-quotient, sum, grown) - quotient * (grown - (sum - 2));
        return Math.copySign(quotient + rest / sum, x);
    }

    private static double tanhSlope(double x) {
        double decay = StrictMath.exp(-2 * Math.abs(x));
        return 4 * decay / (1 + decay * (2 + decay));
    }

    private static double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1; // As in IEEE 754; Java gives NaN.
        }
        double plain = StrictMath.pow(base, exponent);
        return Math.abs(exponent) > 0x1p31 && Double.isFinite(plain) && plain != 0
                ? Math.copySign(powerNearOne(Math.abs(base) - 1, exponent), plain)
                : plain;
    }

    /** Java's is hundreds of ULP off here. The base is {@code 1 + step}, where the step is below 2^-21. */
    private static double powerNearOne(double step, double exponent) {
        double high = exponent * step;
        double low = Math.fma(exponent, step, -high) + high * step * (step / 3 - 0.5);
        double sum = high + low;
        return StrictMath.exp(sum) * (1 + (low - (sum - high)));
    }

    private static double floorRemainder(double a, double b) {
        double remainder = a % b;
        if (remainder == 0) {
            return Math.copySign(0, b);
        }
        return (remainder < 0) != (b < 0) ? remainder + b : remainder;
    }

    /** Goes by the exact remainder, as Python does: {@code 1 // 0.1} is 9, though {@code 1 / 0.1} rounds to 10. */
    private static double floorDivide(double a, double b) {
        if (b == 0) {
            return a / b;
        }
        double remainder = a % b;
        double quotient = (a - remainder) / b;
        if (remainder != 0 && (remainder < 0) != (b < 0)) {
            quotient -= 1;
        }
        if (quotient == 0) {
            return Math.copySign(0, a / b);
        }
        double whole = Math.floor(quotient);
        return quotient - whole > 0.5 ? whole + 1 : whole;
    }

    private static long mix(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
