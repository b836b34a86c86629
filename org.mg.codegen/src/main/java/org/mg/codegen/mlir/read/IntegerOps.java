package org.mg.codegen.mlir.read;

import static org.mg.dsl.shape.SizeOperator.ADD;
import static org.mg.dsl.shape.SizeOperator.FLOORDIV;
import static org.mg.dsl.shape.SizeOperator.MAX;
import static org.mg.dsl.shape.SizeOperator.MOD;
import static org.mg.dsl.shape.SizeOperator.MUL;
import static org.mg.dsl.shape.SizeOperator.SUB;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/**
 * Upstream's arithmetic on integers in terms of ours on sizes, the same in a payload and outside one.
 *
 * @param <V> what the operators apply to
 */
record IntegerOps<V>(Arithmetic<V> arithmetic, LongFunction<V> constant) {
    interface Arithmetic<V> {
        V apply(SizeOperator operator, V a, V b);
    }

    /** The operation's value, unless it is of another kind. */
    Optional<V> read(MlirOp op, Function<MlirValue, V> values) {
        Optional<V> exact = op.name().equals("arith.index_cast")
                ? Optional.of(values.apply(converted(op)))
                : operator(op.name()).map(operator -> {
                    op.requireCounts(2, 1);
                    MlirType type = op.result().type();
                    ScalarOps.requireType(
                            op,
                            Each.concat(op.operands(), op.results()),
                            ValueTable.isInteger(type) ? type : MlirType.Scalar.INDEX);
                    return operator.apply(values.apply(op.operand(0)), values.apply(op.operand(1)));
                });
        return exact.map(value -> op.result().type() == MlirType.Scalar.I32 ? lowBits(value) : value);
    }

    private static MlirValue converted(MlirOp op) {
        op.requireCounts(1, 1);
        if (!ValueTable.isInteger(op.operand(0).type())
                || !ValueTable.isInteger(op.result().type())) {
            throw op.error("converts only between index, i64 and i32");
        }
        return op.operand(0);
    }

    private Optional<BinaryOperator<V>> operator(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "arith.addi" -> (a, b) -> of(ADD, a, b);
                    case "arith.subi" -> (a, b) -> of(SUB, a, b);
                    case "arith.muli" -> (a, b) -> of(MUL, a, b);
                    case "arith.floordivsi" -> (a, b) -> of(FLOORDIV, a, b);
                    case "mg.size_mod" -> (a, b) -> of(MOD, a, b);
                    case "arith.maxsi" -> (a, b) -> of(MAX, a, b);
                    case "arith.minsi" -> this::minimum;
                    case "arith.divsi" ->
                        (a, b) -> of(MUL, of(MUL, sign(a), sign(b)), of(FLOORDIV, magnitude(a), magnitude(b)));
                    case "arith.remsi" -> (a, b) -> of(MUL, sign(a), of(MOD, magnitude(a), magnitude(b)));
                    default -> null;
                });
    }

    private V minimum(V a, V b) {
        return negated(of(MAX, negated(a), negated(b)));
    }

    private V magnitude(V a) {
        return of(MAX, a, negated(a));
    }

    private V sign(V a) {
        return of(MAX, minimum(a, constant.apply(1)), constant.apply(-1));
    }

    private V negated(V a) {
        return of(SUB, constant.apply(0), a);
    }

    /** An {@code i32} wraps around. One that fits loses exactly 0, so it keeps its digits even as an f32. */
    private V lowBits(V a) {
        V period = constant.apply(1L << 32);
        return of(SUB, a, of(MUL, of(FLOORDIV, of(ADD, a, constant.apply(1L << 31)), period), period));
    }

    private V of(SizeOperator operator, V a, V b) {
        return arithmetic.apply(operator, a, b);
    }
}
