package org.mg.codegen.mlir.read;

import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Upstream's arithmetic outside a payload: on sizes, on numbers, and on whole tensors. */
record NumberOps(ValueTable values, MlirOp op) {
    private static final Map<String, SizeOperator> SIZE_OPERATORS = Map.of(
            "arith.addi", SizeOperator.ADD,
            "arith.subi", SizeOperator.SUB,
            "arith.muli", SizeOperator.MUL,
            "arith.floordivsi", SizeOperator.FLOORDIV,
            "mg.size_mod", SizeOperator.MOD,
            "arith.maxsi", SizeOperator.MAX);

    /** False if the operation is of another kind. */
    boolean read() {
        switch (op.name()) {
            case "arith.constant" -> constant();
            case "tensor.dim" -> dimension();
            case "tensor.extract" -> bind(new Slices(values, op).element());
            case "arith.index_cast" -> indexCast();
            default -> {
                return sizeOperator(op).map(this::onSizes).orElseGet(this::onNumbers);
            }
        }
        return true;
    }

    /** Verifies an {@code arith.index_cast}, and tells whether it keeps only the low 32 bits. */
    static boolean narrows(MlirOp op) {
        op.requireCounts(1, 1);
        if (!ValueTable.isInteger(op.operand(0).type())
                || !ValueTable.isInteger(op.result().type())) {
            throw op.error("converts only between index, i64 and i32");
        }
        return op.result().type() == MlirType.Scalar.I32;
    }

    private void indexCast() {
        boolean narrows = narrows(op);
        Dim size = values.size(op, op.operand(0));
        if (narrows) {
            SizeArithmetic sizes = values.sizes;
            Dim turns = sizes.apply(
                    SizeOperator.FLOORDIV, sizes.apply(SizeOperator.ADD, size, Dim.of(1L << 31)), Dim.of(1L << 32));
            size = sizes.apply(SizeOperator.SUB, size, sizes.apply(SizeOperator.MUL, turns, Dim.of(1L << 32)));
        }
        values.defineSize(op, size);
    }

    /** If the operation is integer arithmetic, which it verifies. */
    static Optional<SizeOperator> sizeOperator(MlirOp op) {
        Optional<SizeOperator> operator = Optional.ofNullable(SIZE_OPERATORS.get(op.name()));
        if (operator.isPresent()) {
            op.requireCounts(2, 1);
            MlirType type = op.result().type() == MlirType.Scalar.I64 ? MlirType.Scalar.I64 : MlirType.Scalar.INDEX;
            ScalarOps.requireType(op, Each.concat(op.operands(), op.results()), type);
        }
        return operator;
    }

    /** The value of an {@code arith.constant}, which it verifies. */
    static Attribute constant(MlirOp op) {
        op.requireCounts(0, 1);
        Attribute value = op.attribute("value", Attribute.class);
        if (!value.constantType().equals(Optional.of(op.result().type()))) {
            throw op.error("has data that does not fit its type " + op.result().type());
        }
        return value;
    }

    static double number(MlirOp op, Attribute value) {
        return switch (value) {
            case Attribute.Real(double real) -> real;
            case Attribute.Whole(long whole, MlirType _) -> (double) whole;
            case Attribute.Bool(boolean truth) -> truth ? 1 : 0;
            default -> throw op.error("must be a number here");
        };
    }

    private void constant() {
        switch (constant(op)) {
            case Attribute.Dense _ -> bind(new TensorOps(values, op).constant());
            case Attribute.Whole(long whole, MlirType type)
            when ValueTable.isInteger(type) -> values.defineSize(op, Dim.of(whole));
            case Attribute value -> bind(values.out.number(number(op, value)));
        }
    }

    private void dimension() {
        op.requireCounts(2, 1);
        ScalarOps.requireType(op, op.results(), MlirType.Scalar.INDEX);
        Tensor tensor = values.tensor(op, op.operand(0));
        Dim axis = values.size(op, op.operand(1));
        if (!axis.isStatic() || axis.value() < 0 || axis.value() >= tensor.rank()) {
            throw op.error("needs a constant axis below the rank, " + tensor.rank());
        }
        values.defineSize(op, tensor.dim((int) axis.value()));
    }

    private boolean onSizes(SizeOperator operator) {
        values.defineSize(
                op, values.sizes.apply(operator, values.size(op, op.operand(0)), values.size(op, op.operand(1))));
        return true;
    }

    private boolean onNumbers() {
        Optional<Tensor> result = new ScalarOps<Tensor>(
                        (function, operands) -> TensorOps.elementwise(values, op, function, operands),
                        values.out::number)
                .read(op, this::asNumber);
        result.ifPresent(this::bind);
        if (op.name().equals("arith.cmpi")) {
            values.bind(op.result(), condition(values.size(op, op.operand(0)), values.size(op, op.operand(1))));
        }
        return result.isPresent();
    }

    private Tensor asNumber(MlirValue value) {
        return ValueTable.isInteger(value.type())
                ? values.number(values.size(op, value))
                : values.tensorOrNumber(op, value);
    }

    private Condition condition(Dim a, Dim b) {
        return switch (op.text("predicate")) {
            case "eq" -> Condition.equal(a, b);
            case "ne" -> new Condition(Condition.Relation.NOT_EQUAL, a, b);
            case "sle" -> Condition.atMost(a, b);
            case "sge" -> Condition.atMost(b, a);
            case "slt" -> Condition.atMost(a.plus(Dim.ONE), b);
            default -> Condition.atMost(b.plus(Dim.ONE), a);
        };
    }

    private void bind(Tensor result) {
        if (ValueTable.isInteger(op.result().type())) {
            throw op.error("gives " + op.result().type() + " only in a payload");
        }
        values.bind(op.result(), result);
    }
}
