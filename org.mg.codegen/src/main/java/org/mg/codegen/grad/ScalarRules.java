package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.COS;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EQ;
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
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.List;
import java.util.OptionalDouble;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;

/** The derivatives of {@code y = f(a, b)}, times the adjoint {@code g}. At kinks they agree with PyTorch. */
record ScalarRules(Builder out, List<Tensor> operands, Tensor y, Tensor g) {
    Tensor contribution(ScalarFunction function, int operand) {
        Tensor a = operands.getFirst();
        Tensor b = operands.get(Math.min(1, operands.size() - 1));
        boolean first = operand == 0;
        return switch (function) {
            case NEG -> f(NEG, g);
            case RELU -> f(WHERE, f(LE, y, n(0)), n(0), g);
            case EXP -> f(MUL, g, y);
            case SQRT -> f(DIV, g, f(MUL, n(2), y));
            case LOG -> f(DIV, g, a);
            case ABS -> f(MUL, g, f(SUB, f(GT, a, n(0)), f(LT, a, n(0))));
            case TANH -> f(MUL, g, f(SUB, n(1), f(MUL, y, y)));
            case SIGMOID -> f(MUL, g, f(MUL, y, f(SUB, n(1), y)));
            case SOFTPLUS -> f(MUL, g, f(SIGMOID, a));
            case LOG1P -> f(DIV, g, f(ADD, n(1), a));
            case ERF -> f(MUL, g, f(MUL, n(2 / Math.sqrt(Math.PI)), f(EXP, f(NEG, f(MUL, a, a)))));
            case SIN -> f(MUL, g, f(COS, a));
            case COS -> f(NEG, f(MUL, g, f(SIN, a)));
            case ADD -> g;
            case SUB -> first ? g : f(NEG, g);
            case MUL -> f(MUL, g, first ? b : a);
            case DIV -> first ? f(DIV, g, b) : f(NEG, f(MUL, g, f(DIV, y, b)));
            case MOD -> first ? g : f(NEG, f(MUL, g, f(FLOORDIV, a, b)));
            case POW ->
                first
                        ? ofBase(a, b)
                        : f(MUL, g, f(WHERE, f(MUL, f(EQ, a, n(0)), f(GE, b, n(0))), n(0), f(MUL, y, f(LOG, a))));
            case MAXIMUM -> ofChoice(f(first ? LT : GT, a, b), a, b);
            case MINIMUM -> ofChoice(f(first ? GT : LT, a, b), a, b);
            case WHERE -> operand == 1 ? f(WHERE, a, g, n(0)) : f(WHERE, a, n(0), g);
            case FLOOR, FLOORDIV, LT, LE, GT, GE, EQ, NE, RANDOM ->
                throw new IllegalArgumentException(function + " passes no gradient");
        };
    }

    private Tensor ofBase(Tensor base, Tensor exponent) {
        OptionalDouble known = out.filling(exponent);
        if (known.isPresent() && known.getAsDouble() != 0) {
            // Kept a constant, so that the power keeps its cheap form even when nothing is folded.
            return f(MUL, g, f(MUL, exponent, f(POW, base, n(known.getAsDouble() - 1))));
        }
        Tensor slope = f(MUL, exponent, f(POW, base, f(SUB, exponent, n(1))));
        return f(WHERE, f(EQ, exponent, n(0)), n(0), f(MUL, g, slope));
    }

    private Tensor ofChoice(Tensor loses, Tensor a, Tensor b) {
        return f(WHERE, loses, n(0), f(WHERE, f(EQ, a, b), f(MUL, g, n(0.5)), g));
    }

    private Tensor f(ScalarFunction function, Tensor... arguments) {
        return out.apply(function, arguments);
    }

    private Tensor n(double value) {
        return out.number(value);
    }
}
