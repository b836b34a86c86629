package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.COS;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.ERF;
import static org.mg.dsl.program.ScalarFunction.EXP;
import static org.mg.dsl.program.ScalarFunction.FLOORDIV;
import static org.mg.dsl.program.ScalarFunction.GE;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.LE;
import static org.mg.dsl.program.ScalarFunction.LOG;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.POW;
import static org.mg.dsl.program.ScalarFunction.SIGMOID;
import static org.mg.dsl.program.ScalarFunction.SIN;
import static org.mg.dsl.program.ScalarFunction.STRONG_DIV;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.TANH;
import static org.mg.dsl.program.ScalarFunction.TANH_SLOPE;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.List;
import java.util.OptionalDouble;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;

/**
 * The derivatives of {@code y = f(a, b)}, times the adjoint {@code g}. At kinks they agree with PyTorch. Each multiplies
 * or divides with a strong zero, so where {@code g} is 0, the result is 0 whatever the slope.
 */
record ScalarRules(Builder out, List<Tensor> operands, Tensor y, Tensor g) {
    Tensor contribution(ScalarFunction function, int operand) {
        Tensor a = operands.getFirst();
        Tensor b = operands.get(Math.min(1, operands.size() - 1));
        boolean first = operand == 0;
        return switch (function) {
            case NEG -> f(NEG, g);
            case RELU -> f(WHERE, f(LE, y, n(0)), n(0), g);
            case EXP -> times(y);
            case EXPM1 -> times(f(EXP, a));
            case SQRT -> over(f(MUL, n(2), y));
            case LOG -> over(a);
            case ABS -> times(f(SUB, f(GT, a, n(0)), f(LT, a, n(0))));
            case TANH -> times(f(TANH_SLOPE, a));
            case TANH_SLOPE -> times(f(MUL, y, f(MUL, n(-2), f(TANH, a))));
            case SIGMOID -> times(f(MUL, n(0.25), f(TANH_SLOPE, f(MUL, n(0.5), a))));
            case SOFTPLUS -> times(f(SIGMOID, a));
            case LOG1P -> over(f(ADD, n(1), a));
            case ERF, ERFC ->
                times(f(MUL, n((function == ERF ? 2 : -2) / Math.sqrt(Math.PI)), f(EXP, f(NEG, f(MUL, a, a)))));
            case SIN -> times(f(COS, a));
            case COS -> times(f(NEG, f(SIN, a)));
            case ADD -> g;
            case SUB -> first ? g : f(NEG, g);
            case MUL, STRONG_MUL -> times(first ? b : a);
            case DIV, STRONG_DIV -> first ? over(b) : times(f(NEG, f(STRONG_DIV, y, b)));
            case MOD -> first ? g : times(f(NEG, f(FLOORDIV, a, b)));
            case POW -> times(first ? slopeInBase(a, b) : slopeInExponent(a, b));
            case ATAN2 -> times(f(STRONG_DIV, first ? b : f(NEG, a), f(ADD, f(MUL, a, a), f(MUL, b, b))));
            case MAXIMUM -> ofChoice(f(first ? LT : GT, a, b), a, b);
            case MINIMUM -> ofChoice(f(first ? GT : LT, a, b), a, b);
            case WHERE -> operand == 1 ? f(WHERE, a, g, n(0)) : f(WHERE, a, n(0), g);
            case FLOOR, FLOORDIV, LT, LE, GT, GE, EQ, NE, RANDOM, NORMAL ->
                throw new IllegalArgumentException(function + " passes no gradient");
        };
    }

    private Tensor times(Tensor slope) {
        return out.apply(STRONG_MUL, g, slope);
    }

    private Tensor over(Tensor divisor) {
        return out.apply(STRONG_DIV, g, divisor);
    }

    private Tensor slopeInBase(Tensor base, Tensor exponent) {
        OptionalDouble known = out.filling(exponent);
        // A known exponent stays a constant, so that the power keeps its cheap form even when nothing is folded.
        Tensor lower = known.isPresent() ? n(known.getAsDouble() - 1) : f(SUB, exponent, n(1));
        return f(STRONG_MUL, exponent, f(POW, base, lower));
    }

    private Tensor slopeInExponent(Tensor base, Tensor exponent) {
        return f(WHERE, f(MUL, f(EQ, base, n(0)), f(GE, exponent, n(0))), n(0), f(STRONG_MUL, y, f(LOG, base)));
    }

    private Tensor ofChoice(Tensor loses, Tensor a, Tensor b) {
        return f(WHERE, loses, n(0), f(WHERE, f(EQ, a, b), f(MUL, g, n(0.5)), g));
    }

    /** Each order of a derivative needs the same slopes again. Copies of them would all be differentiated in turn. */
    private Tensor f(ScalarFunction function, Tensor... arguments) {
        return out.once(List.of(function, List.of(arguments)), () -> out.apply(function, arguments));
    }

    private Tensor n(double value) {
        return out.once(value, () -> out.number(value));
    }
}
