package org.mg.codegen.mlir.read;

import java.util.Optional;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;

/** Upstream's arithmetic outside a payload: on sizes, on numbers, and on whole tensors. */
record NumberOps(ValueTable values, MlirOp op) {

    /** False if the operation is of another kind. */
    boolean read() {
        switch (op.name()) {
            case "arith.constant" -> constant();
            case "tensor.dim" -> dimension();
            case "tensor.extract" -> bind(new Slices(values, op).element());

            default -> {
                return onSizes() || onNumbers();
            }
        }
        return true;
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
            case Attribute.Real(double real, var _) -> real;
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

    private boolean onSizes() {
        Optional<Dim> result =
                new IntegerOps<Dim>(values.sizes::apply, Dim::of).read(op, value -> values.size(op, value));
        result.ifPresent(size -> values.defineSize(op, size));
        return result.isPresent();
    }

    private boolean onNumbers() {
        Optional<Tensor> result = new ScalarOps<Tensor>(
                        values.real(),
                        (function, operands) -> TensorOps.elementwise(values, op, function, operands),
                        values.out::number)
                .read(op, value -> values.asTensor(op, value));
        result.ifPresent(this::bind);
        if (op.name().equals("arith.cmpi")) {
            values.bind(op.result(), condition(values.size(op, op.operand(0)), values.size(op, op.operand(1))));
        }
        return result.isPresent();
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
        values.bindAny(op, op.result(), result);
    }
}
