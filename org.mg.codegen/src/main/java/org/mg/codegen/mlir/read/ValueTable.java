package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * What the values of one function are in the IR. An integer is a size, and a number is a tensor of rank 0. A tensor's
 * dimension is static just where its type's is, since only a static 1 stretches.
 */
final class ValueTable {
    final Builder out;
    final SizeArithmetic sizes;
    private final Map<MlirValue, Tensor> tensors = new HashMap<>();
    private final Map<MlirValue, Dim> integers = new HashMap<>();
    private final Map<MlirValue, Condition> conditions = new HashMap<>();

    ValueTable(Builder out) {
        this.out = out;
        this.sizes = new SizeArithmetic(out);
    }

    /** The type of an element. */
    MlirType.Scalar real() {
        return MlirType.Scalar.of(out.element());
    }

    static boolean isInteger(MlirType type) {
        return type == MlirType.Scalar.INDEX || type == MlirType.Scalar.I64 || type == MlirType.Scalar.I32;
    }

    static List<MlirValue> integers(List<MlirValue> all) {
        return all.stream().filter(value -> isInteger(value.type())).toList();
    }

    static List<MlirValue> others(List<MlirValue> all) {
        return all.stream().filter(value -> !isInteger(value.type())).toList();
    }

    static MlirType.Ranked ranked(MlirOp op, MlirValue value) {
        if (value.type() instanceof MlirType.Ranked type) {
            return type;
        }
        throw op.error("needs a ranked tensor, not " + value.type());
    }

    Tensor tensor(MlirOp op, MlirValue value) {
        ranked(op, value);
        return tensorOrNumber(op, value);
    }

    List<Tensor> tensors(MlirOp op, List<MlirValue> values) {
        return Each.map(values, value -> tensor(op, value));
    }

    Tensor tensorOrNumber(MlirOp op, MlirValue value) {
        return find(tensors, op, value, "a tensor or a number");
    }

    List<Tensor> allButSizes(MlirOp op, List<MlirValue> values) {
        return Each.map(others(values), value -> tensorOrNumber(op, value));
    }

    Dim size(MlirOp op, MlirValue value) {
        return find(integers, op, value, "an index");
    }

    List<Dim> sizes(MlirOp op, List<MlirValue> values) {
        return Each.map(values, value -> size(op, value));
    }

    /** An integer becomes a number. */
    Tensor asTensor(MlirOp op, MlirValue value) {
        return isInteger(value.type()) ? number(size(op, value)) : tensorOrNumber(op, value);
    }

    /** Of an {@code i1}: a size that is 0 just if it is false. */
    Dim truth(MlirOp op, MlirValue value) {
        return condition(value).map(sizes::truth).orElseGet(() -> out.holds(tensorOrNumber(op, value)));
    }

    Optional<Condition> condition(MlirValue value) {
        return Optional.ofNullable(conditions.get(value));
    }

    private static <T> T find(Map<MlirValue, T> known, MlirOp op, MlirValue value, String kind) {
        T found = known.get(value);
        if (found == null) {
            throw op.error("needs " + kind + ", not " + value.type());
        }
        return found;
    }

    void bind(MlirValue value, Tensor tensor) {
        tensors.put(value, tensor);
    }

    /** The reverse of {@link #asTensor}. From 2^53 on, or in f32 from 2^24, the number may not be the integer that it was made of. */
    void bindAny(MlirOp op, MlirValue value, Tensor tensor) {
        if (isInteger(value.type())) {
            bind(
                    value,
                    sizes.read(
                            tensor,
                            out.element().wholeLimit() - 1,
                            op.name() + ": an integer is past the limit of 2^"
                                    + (out.element().fractionBits() + 1)));
        } else {
            bind(value, tensor);
        }
    }

    void bind(List<MlirValue> names, List<Tensor> bound) {
        for (int i = 0; i < names.size(); i++) {
            bind(names.get(i), bound.get(i));
        }
    }

    void bind(MlirValue value, Dim size) {
        integers.put(value, size);
    }

    void bind(MlirValue value, Condition condition) {
        conditions.put(value, condition);
    }

    /** Gives the operation's one result, whose type must fit. */
    void define(MlirOp op, Tensor tensor) {
        op.requireCount("result", op.results().size(), 1);
        define(op, op.result(), tensor);
    }

    void define(MlirOp op, MlirValue result, Tensor tensor) {
        MlirType.Ranked type = ranked(op, result);
        Shape actual = tensor.shape();
        if (!MlirType.Ranked.of(out.element(), actual).mayEqual(type)) {
            throw op.error("has the result type " + type + ", which does not fit the "
                    + MlirType.Ranked.of(out.element(), actual) + " that its operands give");
        }
        List<Dim> dims = Each.map(actual.axes(), axis -> {
            Dim dim = actual.dim(axis);
            return !type.isUnknown(axis) ? Dim.of(type.sizes().get(axis)) : dim.isStatic() ? sizes.hidden(dim) : dim;
        });
        Shape declared = new Shape(dims);
        Failure failure = Failure.of(
                op.name() + ": the shape does not fit the type at runtime", "shapes ", actual, " and ", declared);
        for (int axis : actual.axes()) {
            if (!type.isUnknown(axis)) {
                sizes.require(Condition.equal(actual.dim(axis), declared.dim(axis)), failure);
            }
        }
        bind(result, out.respell(tensor, declared));
    }

    void defineSize(MlirOp op, Dim size) {
        op.requireCount("result", op.results().size(), 1);
        if (!isInteger(op.result().type())) {
            throw op.error("gives an index, not " + op.result().type());
        }
        bind(op.result(), size);
    }

    /** Runs {@code rule}, and adds the checks that it asks for. */
    <T> T agreed(MlirOp op, Function<Agreement, T> rule) {
        Agreement agreement = new Agreement(op.name(), op.span());
        T result = rule.apply(agreement);
        agreement.checks().forEach(check -> out.add(check, List.of(), List.of()));
        return result;
    }

    /** The tensor under a shape that it must have. */
    Tensor fitted(MlirOp op, Tensor tensor, Shape shape) {
        agreed(op, agreement -> agreement.same(tensor.shape(), shape));
        return out.respell(tensor, shape);
    }

    /** The same for a tensor that may have rank 0, or a static 1 along some axes. */
    Tensor stretching(MlirOp op, Tensor tensor, Shape shape) {
        return fitted(
                op,
                tensor,
                tensor.rank() == shape.rank() || tensor.rank() == 0 ? TensorOps.stretching(tensor, shape) : shape);
    }

    /** The result's shape, with one of the given sizes for each question mark. */
    Shape declared(MlirOp op, List<MlirValue> given) {
        op.requireCount("result", op.results().size(), 1);
        return shape(op, ranked(op, op.result()).sizes(), given);
    }

    Shape shape(MlirOp op, List<Long> written, List<MlirValue> given) {
        int unknown =
                Each.positions(written, size -> size == MlirType.Ranked.UNKNOWN).size();
        op.requireCount("size operand", given.size(), unknown);
        Iterator<Dim> next = sizes(op, given).iterator();
        List<Dim> dims = new ArrayList<>();
        for (long size : written) {
            dims.add(size == MlirType.Ranked.UNKNOWN ? sizes.dimension(op, next.next()) : Dim.of(size));
        }
        return new Shape(dims);
    }

    Tensor number(Dim size) {
        return out.add(new OpKind.FromSize(size), Shape.SCALAR);
    }
}
