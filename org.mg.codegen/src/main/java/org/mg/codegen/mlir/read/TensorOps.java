package org.mg.codegen.mlir.read;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The operations of the mg dialect that compute elements. */
record TensorOps(ValueTable values, MlirOp op) {
    private static final int MAX_LABELS = 128;

    /** False if the operation is of another kind. */
    boolean read() {
        Tensor result = switch (op.name()) {
            case "mg.constant" -> constant();
            case "mg.scalar" -> withNumber();
            case "mg.matmul" -> contract(operands(2), List.of(List.of(0, 2), List.of(2, 1)), List.of(0, 1));
            case "mg.contract" -> contract();
            case "mg.reduce" -> reduce();
            case "mg.iota" -> {
                op.requireCount("tensor operand", op.data().size(), 0);
                Shape shape = values.declared(op, op.sizes());
                yield values.out.add(new OpKind.Iota(Axes.one(op, "axis", shape.rank())), shape);
            }
            case "mg.from_size" -> {
                op.requireCounts(1, 1);
                yield values.number(values.size(op, op.operand(0)));
            }
            case "mg.draw" -> draw();
            case "mg.gather" -> gather();
            case "mg.scatter_add" -> scatter();
            // Gradients have been written out, so this only gives its operand.
            case "mg.stop_gradient" -> operands(1).getFirst();

            default ->
                ScalarOps.function(op.name())
                        .filter(_ -> op.name().startsWith("mg."))
                        .filter(_ -> op.results().size() != 1 || op.result().type() != values.real())
                        .map(function -> elementwise(values, op, function, operands(function.arity())))
                        .orElse(null);
        };
        Optional.ofNullable(result).ifPresent(tensor -> values.define(op, tensor));
        return result != null;
    }

    private List<Tensor> operands(int count) {
        op.requireCounts(count, 1);
        return values.tensors(op, op.operands());
    }

    Tensor constant() {
        op.requireCounts(0, 1);
        Attribute.Dense dense = op.attribute("value", Attribute.Dense.class);
        if (!dense.type().equals(op.result().type())) {
            throw op.error("has data of type " + dense.type() + ", which does not fit its type "
                    + op.result().type());
        }
        Shape shape = values.declared(op, List.of());
        return dense.isSplat() || dense.values().isEmpty()
                ? values.out.fill(dense.isSplat() ? dense.values().get(0) : 0, shape)
                : values.out.add(new OpKind.Constant(dense.values()), shape);
    }

    static Tensor elementwise(ValueTable values, MlirOp op, ScalarFunction function, List<Tensor> operands) {
        Shape shape = values.agreed(op, agreement -> agreement.elementwise(Each.map(operands, Tensor::shape)));
        List<Tensor> respelled = Each.map(operands, operand -> values.out.respell(operand, stretching(operand, shape)));
        return values.out
                .add(new OpKind.Elementwise(function), respelled, List.of(shape))
                .getFirst();
    }

    /** The operand's shape in the result's terms, with its static 1s kept. */
    static Shape stretching(Tensor operand, Shape result) {
        return new Shape(
                Each.map(operand.shape().axes(), axis -> operand.dim(axis).is(1) ? Dim.ONE : result.dim(axis)));
    }

    private Tensor withNumber() {
        String name = op.text("op");
        ScalarFunction function = ScalarOps.WITH_A_NUMBER.stream()
                .filter(known -> known.mnemonic().equals(name))
                .findFirst()
                .orElseThrow(() -> op.error("has the unknown op '" + name + "'; it takes add, sub, mul or div"));
        List<Tensor> operands = List.of(
                operands(1).getFirst(),
                values.out.number(op.attribute("value", Attribute.Real.class).value()));
        return elementwise(values, op, function, flag("reversed") ? operands.reversed() : operands);
    }

    private boolean flag(String name) {
        return op.has(name) && op.attribute(name, Attribute.Bool.class).value();
    }

    private Tensor reduce() {
        Tensor source = operands(1).getFirst();
        String kind = op.text("kind");
        Reduction reduction = Stream.of(Reduction.values())
                .filter(known -> known.name().toLowerCase(Locale.ROOT).equals(kind))
                .findFirst()
                .orElseThrow(() -> op.error("has the unknown kind '" + kind + "'; it takes sum, max or min"));
        List<Integer> axes =
                op.has("axes") ? Axes.several(op, "axes", source.rank()) : List.of(Axes.one(op, "axis", source.rank()));
        return values.out.reduce(reduction, axes, source);
    }

    private Tensor contract() {
        List<List<Integer>> inputs = Each.map(
                Axes.items(op, "inputs", Attribute.Integers.class),
                labels -> Axes.distinct(op, labels.values(), MAX_LABELS));
        List<Integer> output = Axes.several(op, "output", MAX_LABELS);
        if (inputs.isEmpty() || !inputs.stream().flatMap(List::stream).toList().containsAll(output)) {
            throw op.error("needs inputs that have every label of its output");
        }
        return contract(operands(inputs.size()), inputs, output);
    }

    private Tensor contract(List<Tensor> operands, List<List<Integer>> inputs, List<Integer> output) {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).rank() != inputs.get(i).size()) {
                throw op.error("needs an operand of rank " + inputs.get(i).size() + ", not "
                        + op.operand(i).type());
            }
        }
        Map<Integer, Dim> dims =
                values.agreed(op, agreement -> agreement.contraction(inputs, Each.map(operands, Tensor::shape)));
        List<Tensor> respelled = IntStream.range(0, operands.size())
                .mapToObj(i -> values.out.respell(
                        operands.get(i), new Shape(Each.map(inputs.get(i), label -> requireNonNull(dims.get(label))))))
                .toList();
        return values.out.contract(respelled, new OpKind.Contract(inputs, output, flag("strong_zero")));
    }

    /** The seed comes first, and then a size for each question mark. */
    private Tensor draw() {
        String kind = op.text("kind");
        ScalarFunction draw = switch (kind) {
            case "uniform" -> ScalarFunction.RANDOM;
            case "normal" -> ScalarFunction.NORMAL;
            default -> throw op.error("has the unknown kind '" + kind + "'; it takes uniform or normal");
        };
        if (op.operands().isEmpty()) {
            throw op.error("needs a seed");
        }
        Shape shape = values.declared(op, op.operands().subList(1, op.operands().size()));
        if (ValueTable.isInteger(op.operand(0).type())) {
            return values.out.add(new OpKind.Random(draw, Optional.of(values.size(op, op.operand(0)))), shape);
        }
        Tensor seeds = values.tensor(op, op.operand(0));
        if (seeds.rank() > shape.rank()) {
            throw op.error("needs a result that starts with the axes of its seeds");
        }
        return values.out.add(
                new OpKind.Random(draw, Optional.empty()), shape, values.fitted(op, seeds, shape.take(seeds.rank())));
    }

    private Tensor gather() {
        op.requireCount("tensor operand", op.data().size(), 2);
        op.requireCount("result", op.results().size(), 1);
        Tensor table = values.tensor(op, op.operand(0));
        int axis = Axes.one(
                op,
                "axis",
                Math.min(table.rank(), ValueTable.ranked(op, op.result()).rank()));
        List<Long> length = ValueTable.ranked(op, op.result()).sizes().subList(axis, axis + 1);
        Shape shape =
                table.shape().with(axis, values.shape(op, length, op.sizes()).dim(0));
        return values.out.add(new OpKind.Gather(axis), shape, table, indices(shape, table.dim(axis)));
    }

    private Tensor scatter() {
        List<Tensor> operands = operands(3);
        Tensor table = operands.getFirst();
        int axis =
                Axes.one(op, "axis", Math.min(table.rank(), operands.getLast().rank()));
        Tensor terms = values.fitted(
                op,
                operands.getLast(),
                table.shape().with(axis, operands.getLast().dim(axis)));
        return values.out.add(
                new OpKind.Scatter(axis), table.shape(), table, indices(terms.shape(), table.dim(axis)), terms);
    }

    /** The second operand, which stretches to the shape. */
    private Tensor indices(Shape shape, Dim extent) {
        Tensor indices = values.stretching(op, values.tensor(op, op.operand(1)), shape);
        values.sizes.requireIndices(op, indices, extent);
        return indices;
    }
}
