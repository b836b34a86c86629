package org.mg.codegen.mlir.read;

import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.Operation;
import org.mg.codegen.mlir.syntax.Type;
import org.mg.codegen.mlir.syntax.Value;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Upstream's arithmetic outside a payload: on sizes, on numbers, and on whole tensors. */
record NumberOps(Values values, Operation op) {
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
    static boolean narrows(Operation op) {
        op.requireCounts(1, 1);
        if (!Values.isInteger(op.operand(0).type())
                || !Values.isInteger(op.result().type())) {
            throw op.error("converts only between index, i64 and i32");
        }
        return op.result().type() == Type.Scalar.I32;
    }

    private void indexCast() {
        boolean narrows = narrows(op);
        Dim size = values.size(op, op.operand(0));
        if (narrows) {
            Sizes sizes = values.sizes;
            Dim turns = sizes.apply(
                    SizeOperator.FLOORDIV, sizes.apply(SizeOperator.ADD, size, Dim.of(1L << 31)), Dim.of(1L << 32));
            size = sizes.apply(SizeOperator.SUB, size, sizes.apply(SizeOperator.MUL, turns, Dim.of(1L << 32)));
        }
        values.defineSize(op, size);
    }

    /** If the operation is integer arithmetic, which it verifies. */
    static Optional<SizeOperator> sizeOperator(Operation op) {
        Optional<SizeOperator> operator = Optional.ofNullable(SIZE_OPERATORS.get(op.name()));
        if (operator.isPresent()) {
            op.requireCounts(2, 1);
            Type type = op.result().type() == Type.Scalar.I64 ? Type.Scalar.I64 : Type.Scalar.INDEX;
            ScalarOps.requireType(op, Each.concat(op.operands(), op.results()), type);
        }
        return operator;
    }

    /** The value of an {@code arith.constant}, which it verifies. */
    static Attribute constant(Operation op) {
        op.requireCounts(0, 1);
        Attribute value = op.attribute("value", Attribute.class);
        if (!value.constantType().equals(Optional.of(op.result().type()))) {
            throw op.error("has data that does not fit its type " + op.result().type());
        }
        return value;
    }

    static double number(Operation op, Attribute value) {
        return switch (value) {
            case Attribute.Real(double real) -> real;
            case Attribute.Whole(long whole, Type _) -> (double) whole;
            case Attribute.Bool(boolean truth) -> truth ? 1 : 0;
            default -> throw op.error("must be a number here");
        };
    }

    private void constant() {
        switch (constant(op)) {
            case Attribute.Dense _ -> bind(new TensorOps(values, op).constant());
            case Attribute.Whole(long whole, Type type)
            when Values.isInteger(type) -> values.defineSize(op, Dim.of(whole));
            case Attribute value -> bind(values.out.number(number(op, value)));
        }
    }

    private void dimension() {
        op.requireCounts(2, 1);
        ScalarOps.requireType(op, op.results(), Type.Scalar.INDEX);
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

    private Tensor asNumber(Value value) {
        return Values.isInteger(value.type())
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
        if (Values.isInteger(op.result().type())) {
            throw op.error("gives " + op.result().type() + " only in a payload");
        }
        values.bind(op.result(), result);
    }
}
