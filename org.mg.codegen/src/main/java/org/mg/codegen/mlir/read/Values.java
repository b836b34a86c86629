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
import org.mg.codegen.mlir.syntax.Operation;
import org.mg.codegen.mlir.syntax.Type;
import org.mg.codegen.mlir.syntax.Value;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.TensorType;
import org.mg.dsl.util.Each;

/**
 * What the values of one function are in the IR. An integer is a size, and a number is a tensor of rank 0. A tensor's
 * dimension is static just where its type's is, since only a static 1 stretches.
 */
final class Values {
    final Builder out;
    final Sizes sizes;
    private final Map<Value, Tensor> tensors = new HashMap<>();
    private final Map<Value, Dim> integers = new HashMap<>();
    private final Map<Value, Condition> conditions = new HashMap<>();

    Values(Builder out) {
        this.out = out;
        this.sizes = new Sizes(out);
    }

    static boolean isInteger(Type type) {
        return type == Type.Scalar.INDEX || type == Type.Scalar.I64 || type == Type.Scalar.I32;
    }

    static List<Value> integers(List<Value> all) {
        return all.stream().filter(value -> isInteger(value.type())).toList();
    }

    static List<Value> others(List<Value> all) {
        return all.stream().filter(value -> !isInteger(value.type())).toList();
    }

    static Type.Ranked ranked(Operation op, Value value) {
        if (value.type() instanceof Type.Ranked type) {
            return type;
        }
        throw op.error("needs a ranked tensor, not " + value.type());
    }

    Tensor tensor(Operation op, Value value) {
        ranked(op, value);
        return tensorOrNumber(op, value);
    }

    List<Tensor> tensors(Operation op, List<Value> values) {
        return Each.map(values, value -> tensor(op, value));
    }

    Tensor tensorOrNumber(Operation op, Value value) {
        return find(tensors, op, value, "a tensor or a number");
    }

    List<Tensor> allButSizes(Operation op, List<Value> values) {
        return Each.map(others(values), value -> tensorOrNumber(op, value));
    }

    Dim size(Operation op, Value value) {
        return find(integers, op, value, "an index");
    }

    List<Dim> sizes(Operation op, List<Value> values) {
        return Each.map(values, value -> size(op, value));
    }

    Optional<Condition> condition(Value value) {
        return Optional.ofNullable(conditions.get(value));
    }

    private static <T> T find(Map<Value, T> known, Operation op, Value value, String kind) {
        T found = known.get(value);
        if (found == null) {
            throw op.error("needs " + kind + ", not " + value.type());
        }
        return found;
    }

    void bind(Value value, Tensor tensor) {
        tensors.put(value, tensor);
    }

    void bind(List<Value> names, List<Tensor> bound) {
        for (int i = 0; i < names.size(); i++) {
            bind(names.get(i), bound.get(i));
        }
    }

    void bind(Value value, Dim size) {
        integers.put(value, size);
    }

    void bind(Value value, Condition condition) {
        conditions.put(value, condition);
    }

    /** Gives the operation's one result, whose type must fit. */
    void define(Operation op, Tensor tensor) {
        op.requireCount("result", op.results().size(), 1);
        define(op, op.result(), tensor);
    }

    void define(Operation op, Value result, Tensor tensor) {
        Type.Ranked type = ranked(op, result);
        Shape actual = tensor.shape();
        if (!Type.Ranked.of(new TensorType(out.element(), actual)).mayEqual(type)) {
            throw op.error("has the result type " + type + ", which does not fit the "
                    + Type.Ranked.of(new TensorType(out.element(), actual)) + " that its operands give");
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

    void defineSize(Operation op, Dim size) {
        op.requireCount("result", op.results().size(), 1);
        if (!isInteger(op.result().type())) {
            throw op.error("gives an index, not " + op.result().type());
        }
        bind(op.result(), size);
    }

    /** Runs {@code rule}, and adds the checks that it asks for. */
    <T> T agreed(Operation op, Function<Agreement, T> rule) {
        Agreement agreement = new Agreement(op.name(), op.span());
        T result = rule.apply(agreement);
        agreement.checks().forEach(check -> out.add(check, List.of(), List.of()));
        return result;
    }

    /** The tensor under a shape that it must have. */
    Tensor fitted(Operation op, Tensor tensor, Shape shape) {
        agreed(op, agreement -> agreement.same(tensor.shape(), shape));
        return out.respell(tensor, shape);
    }

    /** The result's shape, with one of the given sizes for each question mark. */
    Shape declared(Operation op, List<Value> given) {
        op.requireCount("result", op.results().size(), 1);
        return shape(op, ranked(op, op.result()).sizes(), given);
    }

    Shape shape(Operation op, List<Long> written, List<Value> given) {
        int unknown =
                Each.positions(written, size -> size == Type.Ranked.UNKNOWN).size();
        op.requireCount("size operand", given.size(), unknown);
        Iterator<Dim> next = sizes(op, given).iterator();
        List<Dim> dims = new ArrayList<>();
        for (long size : written) {
            dims.add(size == Type.Ranked.UNKNOWN ? sizes.dimension(op, next.next()) : Dim.of(size));
        }
        return new Shape(dims);
    }

    Tensor number(Dim size) {
        return out.add(new OpKind.FromSize(size), Shape.SCALAR);
    }
}
