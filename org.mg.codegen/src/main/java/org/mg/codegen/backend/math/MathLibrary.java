package org.mg.codegen.backend.math;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Target;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;

/**
 * Writes the elementwise functions, for CPU vectors and GPU threads alike, with no call outside the unit. A lane's
 * result depends neither on the other lanes nor on their number.
 */
public final class MathLibrary {
    private final Unit unit;
    private final Target target;

    public MathLibrary(Unit unit, Target target) {
        this.unit = unit;
        this.target = target;
    }

    /** The operands have the code's precision, unless the function is a draw, and so has the result. Any may be a constant. */
    public Val apply(Code code, ScalarFunction function, List<Val> operands) {
        checkArgument(operands.size() == function.arity(), "%s of %s operands", function, operands.size());
        int lanes = operands.stream().mapToInt(Val::lanes).max().orElseThrow();
        checkArgument(operands.stream().map(Val::type).allMatch(Type::isFloat), "%s of %s", function, operands);
        VectorCode scope = new VectorCode(unit, target, code, code.element(), lanes);
        List<Real> reals = operands.stream()
                .map(operand -> scope.in(function.isDraw() ? ElementType.F64 : code.element())
                        .real(code.splat(operand, lanes)))
                .toList();
        return emit(scope, function, reals).val();
    }

    private static Real emit(VectorCode scope, ScalarFunction function, List<Real> operands) {
        String name = function.mnemonic();
        Real a = operands.getFirst();
        Real b = operands.getLast();
        return switch (function) {
            case NEG -> a.negated();
            case ABS -> a.abs();
            case SQRT -> a.sqrt();
            case FLOOR -> Rounding.floor(a);
            case RELU -> Activations.relu(a);
            case EXP -> scope.call(name, Exponential::exp, a);
            case EXPM1 -> scope.call(name, Exponential::expm1, a);
            case LOG -> scope.call(name, Logarithm::log, a);
            case LOG1P -> scope.call(name, Logarithm::log1p, a);
            case TANH -> scope.call(name, Activations::tanh, a);
            case SIGMOID -> scope.call(name, Activations::sigmoid, a);
            case TANH_SLOPE -> scope.call(name, Activations::tanhSlope, a);
            case SOFTPLUS -> scope.call(name, Activations::softplus, a);
            case ERF -> scope.call(name, Activations::erf, a);
            case ERFC -> scope.callInF64(name, Activations::erfc, a);
            case SIN -> scope.call(name, Trigonometry::sin, a);
            case COS -> scope.call(name, Trigonometry::cos, a);
            case ATAN2 -> scope.callInF64(name, Arctangent::atan2, a, b);
            case ADD -> a.plus(b);
            case SUB -> a.minus(b);
            case MUL -> a.times(b);
            case DIV -> a.over(b);
            case STRONG_MUL -> a.ne(0).and(b.ne(0)).select(a.times(b), a.constant(0));
            case STRONG_DIV -> a.eq(0).select(0, a.over(b));
            case FLOORDIV -> scope.callInF64(name, Division::floorDivide, a, b);
            case MOD -> scope.callInF64(name, Division::mod, a, b);
            case POW -> Powers.pow(a, b);
            case MAXIMUM -> scope.real(scope.code().max(a.val(), b.val()));
            case MINIMUM -> scope.real(scope.code().min(a.val(), b.val()));
            case LT -> a.lt(b).select(1, 0);
            case LE -> a.le(b).select(1, 0);
            case GT -> b.lt(a).select(1, 0);
            case GE -> b.le(a).select(1, 0);
            case EQ -> a.eq(b).select(1, 0);
            case NE -> a.ne(b).select(1, 0);
            case RANDOM ->
                scope.callInF64(name, Randomness::uniform, a, b)
                        .atMost(scope.element().belowOne());
            case NORMAL -> scope.callInF64(name, Randomness::normal, a, b);
            case WHERE -> a.ne(0).select(operands.get(1), operands.get(2));
        };
    }

    /** Rough cost per element, in simple operations (ADD is 1), for deciding when threads pay. */
    public static int cost(ScalarFunction function) {
        return switch (function) {
            case NEG, ABS, FLOOR, RELU, ADD, SUB, MUL, LT, LE, GT, GE, EQ, NE, WHERE -> 1;
            case MAXIMUM, MINIMUM, STRONG_MUL -> 2;
            case DIV, STRONG_DIV, SQRT -> 4;
            case EXP, MOD -> 12;
            case LOG, EXPM1, SIGMOID, TANH_SLOPE -> 16;
            case TANH, LOG1P, SIN, COS, FLOORDIV, RANDOM -> 20;
            case SOFTPLUS, ERF, ATAN2 -> 32;
            case ERFC -> 48;
            case POW, NORMAL -> 80;
        };
    }
}
