package org.mg.codegen.mlir.read;

import static org.mg.dsl.program.ScalarFunction.ABS;
import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.FLOOR;
import static org.mg.dsl.program.ScalarFunction.GE;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.LE;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MAXIMUM;
import static org.mg.dsl.program.ScalarFunction.MINIMUM;
import static org.mg.dsl.program.ScalarFunction.MOD;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.SQRT;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;

/**
 * Upstream's arithmetic in terms of our functions, the same in a payload and outside one. A truth value is 1 or 0.
 *
 * @param <V> what the functions apply to
 */
public final class ScalarOps<V> {
    /** What {@code mg.scalar} can do. */
    public static final List<ScalarFunction> WITH_A_NUMBER = List.of(ADD, SUB, MUL, DIV);

    private static final Map<String, ScalarFunction> FUNCTIONS = new HashMap<>();

    static {
        for (ScalarFunction function : ScalarFunction.values()) {
            FUNCTIONS.put(name(function), function);
            FUNCTIONS.put("mg." + function.mnemonic(), function);
        }
    }

    private final MlirType real;
    private final BiFunction<ScalarFunction, List<V>, V> apply;
    private final DoubleFunction<V> number;

    ScalarOps(MlirType real, BiFunction<ScalarFunction, List<V>, V> apply, DoubleFunction<V> number) {
        this.real = real;
        this.apply = apply;
        this.number = number;
    }

    /** Upstream's operation for the function if it has one, and else ours. */
    public static String name(ScalarFunction function) {
        return switch (function) {
            case ADD, SUB, MUL, DIV, NEG, MAXIMUM, MINIMUM -> "arith." + function.mnemonic() + "f";
            case ABS, POW -> "math." + function.mnemonic() + "f";
            case EXP, EXPM1, ERFC, ATAN2, LOG, LOG1P, SQRT, TANH, ERF, SIN, COS, FLOOR -> "math." + function.mnemonic();
            default -> "mg." + function.mnemonic();
        };
    }

    static Optional<ScalarFunction> function(String operation) {
        return Optional.ofNullable(FUNCTIONS.get(operation));
    }

    /** The operation's value, unless it is not arithmetic. */
    Optional<V> read(MlirOp op, Function<MlirValue, V> values) {
        return Optional.ofNullable(
                switch (op.name()) {
                    case "arith.maxnumf" -> ignoringNan(MAXIMUM, real(op, 2, values));
                    case "arith.minnumf" -> ignoringNan(MINIMUM, real(op, 2, values));
                    case "math.rsqrt" -> of(DIV, number.apply(1), apply.apply(SQRT, real(op, 1, values)));
                    case "math.ceil" -> of(NEG, of(FLOOR, apply.apply(NEG, real(op, 1, values))));
                    case "arith.remf" -> {
                        List<V> operands = real(op, 2, values);
                        V a = operands.getFirst();
                        // With the sign of the dividend, even where that is -0.
                        V sign = apply.apply(
                                WHERE, List.of(a, of(SUB, of(GT, a, number.apply(0)), of(LT, a, number.apply(0))), a));
                        yield of(MUL, sign, of(MOD, of(ABS, a), of(ABS, operands.getLast())));
                    }
                    case "math.fma" -> {
                        List<V> operands = real(op, 3, values);
                        yield of(ADD, apply.apply(MUL, operands.subList(0, 2)), operands.getLast());
                    }
                    case "arith.select" -> {
                        op.requireCounts(3, 1);
                        requireType(op, op.operands().subList(0, 1), MlirType.Scalar.I1);
                        requireType(op, op.operands().subList(1, 3), op.result().type());
                        yield apply.apply(WHERE, Each.map(op.operands(), values));
                    }
                    case "arith.andi" -> logical(op, MINIMUM, values);
                    case "arith.ori" -> logical(op, MAXIMUM, values);
                    case "arith.xori" -> logical(op, NE, values);
                    case "arith.fptosi", "arith.extui" -> toInteger(op, values);
                    case "arith.cmpf", "arith.cmpi" -> compare(op, values);
                    case "arith.sitofp", "arith.uitofp" -> toNumber(op, values);
                    default ->
                        function(op.name())
                                .map(function -> apply.apply(function, real(op, function.arity(), values)))
                                .orElse(null);
                });
    }

    private List<V> real(MlirOp op, int arity, Function<MlirValue, V> values) {
        op.requireCounts(arity, 1);
        MlirType type = op.result().type();
        requireType(op, op.operands(), type instanceof MlirType.Ranked ? type : real);
        requireType(op, op.results(), op.operand(0).type());
        return Each.map(op.operands(), values);
    }

    private V logical(MlirOp op, ScalarFunction function, Function<MlirValue, V> values) {
        op.requireCounts(2, 1);
        requireType(op, Each.concat(op.operands(), op.results()), MlirType.Scalar.I1);
        return apply.apply(function, Each.map(op.operands(), values));
    }

    private V toInteger(MlirOp op, Function<MlirValue, V> values) {
        op.requireCounts(1, 1);
        boolean isTruth = op.name().equals("arith.extui");
        requireType(op, op.operands(), isTruth ? MlirType.Scalar.I1 : real);
        requireType(
                op,
                op.results(),
                op.result().type() == MlirType.Scalar.I32 ? MlirType.Scalar.I32 : MlirType.Scalar.I64);
        V a = values.apply(op.operand(0));
        V zero = number.apply(0);
        // Towards 0, and never -0.
        return isTruth
                ? a
                : of(ADD, of(SUB, of(FLOOR, of(MAXIMUM, a, zero)), of(FLOOR, of(MAXIMUM, of(NEG, a), zero))), zero);
    }

    static void requireType(MlirOp op, List<MlirValue> values, MlirType type) {
        for (MlirValue value : values) {
            if (!value.type().equals(type)) {
                throw op.error("needs " + type + ", not " + value.type());
            }
        }
    }

    private V toNumber(MlirOp op, Function<MlirValue, V> values) {
        op.requireCounts(1, 1);
        requireType(op, op.results(), real);
        MlirType from = op.operand(0).type();
        if (op.name().equals("arith.uitofp")) {
            requireType(op, op.operands(), MlirType.Scalar.I1);
        } else if (from != MlirType.Scalar.I32) {
            requireType(op, op.operands(), MlirType.Scalar.I64);
        }
        return values.apply(op.operand(0));
    }

    private V compare(MlirOp op, Function<MlirValue, V> values) {
        op.requireCounts(2, 1);
        boolean isReal = op.name().equals("arith.cmpf");
        MlirType first = op.operand(0).type();
        requireType(op, op.operands(), isReal ? real : ValueTable.isInteger(first) ? first : MlirType.Scalar.INDEX);
        requireType(op, op.results(), MlirType.Scalar.I1);
        V a = values.apply(op.operand(0));
        V b = values.apply(op.operand(1));
        String predicate = op.text("predicate");
        return switch (isReal ? predicate : "i " + predicate) {
            case "oeq", "i eq" -> of(EQ, a, b);
            case "une", "i ne" -> of(NE, a, b);
            case "olt", "i slt" -> of(LT, a, b);
            case "ole", "i sle" -> of(LE, a, b);
            case "ogt", "i sgt" -> of(GT, a, b);
            case "oge", "i sge" -> of(GE, a, b);
            case "ult" -> not(of(GE, a, b));
            case "ule" -> not(of(GT, a, b));
            case "ugt" -> not(of(LE, a, b));
            case "uge" -> not(of(LT, a, b));
            case "one" -> of(ADD, of(LT, a, b), of(GT, a, b));
            case "ueq" -> of(EQ, of(LT, a, b), of(GT, a, b));
            case "ord" -> of(MUL, of(EQ, a, a), of(EQ, b, b));
            case "uno" -> of(MAXIMUM, of(NE, a, a), of(NE, b, b));
            default -> throw op.error("has the predicate '" + predicate + "', which is unknown or not supported");
        };
    }

    private V not(V truth) {
        return of(SUB, number.apply(1), truth);
    }

    private V ignoringNan(ScalarFunction extreme, List<V> operands) {
        V a = operands.get(0);
        V b = operands.get(1);
        V unlessSecond = apply.apply(WHERE, List.of(of(NE, b, b), a, of(extreme, a, b)));
        return apply.apply(WHERE, List.of(of(NE, a, a), b, unlessSecond));
    }

    private V of(ScalarFunction function, V a) {
        return apply.apply(function, List.of(a));
    }

    private V of(ScalarFunction function, V a, V b) {
        return apply.apply(function, List.of(a, b));
    }
}
