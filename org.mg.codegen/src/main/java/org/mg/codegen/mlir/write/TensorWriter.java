package org.mg.codegen.mlir.write;

import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.ViewPatterns;
import org.mg.codegen.mlir.read.ScalarOps;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The arithmetic of the mg IR, as operations of the mg dialect. */
record TensorWriter(Emitter out, Implied implied, Op op) {
    MlirValue write(OpKind.Arithmetic arithmetic) {
        Shape shape = op.result().shape();
        return switch (arithmetic) {
            case OpKind.Fill(double value) ->
                shape.isStatic()
                        ? out.splat(value, shape)
                        : stretched(out.splat(value, Shape.SCALAR), Shape.SCALAR, shape);
            case OpKind.FromSize(Dim size) -> plain("mg.from_size", List.of(out.size(size)), Map.of());
            case OpKind.Iota(int axis) -> plain("mg.iota", out.unknowns(shape.dims()), axis(axis));
            case OpKind.Elementwise(ScalarFunction function) -> elementwise(function);
            case OpKind.Reduce(Reduction reduction, List<Integer> axes) -> reduce(reduction, axes);
            case OpKind.Contract contract -> contract(contract);
            case OpKind.View(List<Index.Affine> indices) ->
                ViewPatterns.permutation(op).map(this::permutation).orElseGet(() -> view(indices));
            case OpKind.Update(List<Index.Affine> indices, boolean adds) ->
                mapped(adds ? "mg.add_into" : "mg.insert", op.operand(1).rank(), indices, List.of());
            case OpKind.Gather(int axis) ->
                plain("mg.gather", Each.concat(operands(), out.unknowns(List.of(shape.dim(axis)))), axis(axis));
            case OpKind.Scatter(int axis) -> plain("mg.scatter_add", operands(), axis(axis));
            case OpKind.StopGradient _ -> plain("mg.stop_gradient", operands(), Map.of());

            case OpKind.Random(ScalarFunction draw, Optional<Dim> seed) ->
                plain(
                        "mg.draw",
                        Each.concat(
                                seed.map(size -> List.of(out.size(size))).orElseGet(this::operands),
                                out.unknowns(shape.dims())),
                        Map.of("kind", new Attribute.Text(draw == ScalarFunction.NORMAL ? "normal" : "uniform")));
            case OpKind.Grad _ -> throw new IllegalArgumentException("grad has outlived its pass");
        };
    }

    /** Of an elementwise op or a contraction. */
    static String checkingName(OpKind kind) {
        if (kind instanceof OpKind.Contract(var inputs, var output, var _)) {
            boolean isMatmul = output.size() == 2
                    && inputs.size() == 2
                    && inputs.getFirst().size() == 2
                    && inputs.equals(List.of(
                            List.of(output.get(0), inputs.getFirst().get(1)),
                            List.of(inputs.getFirst().get(1), output.get(1))));
            return isMatmul ? "mg.matmul" : "mg.contract";
        }
        return "mg." + ((OpKind.Elementwise) kind).function().mnemonic();
    }

    private MlirValue elementwise(ScalarFunction function) {
        List<Tensor> operands = implied.operands(op);
        List<Integer> numbers =
                Each.positions(operands, operand -> implied.number(operand).isPresent());
        if (!ScalarOps.WITH_A_NUMBER.contains(function) || numbers.isEmpty()) {
            return plain(checkingName(op.kind()), Each.map(operands, this::stretchedWhereStatic), Map.of());
        }
        int number = numbers.getLast();
        return plain(
                "mg.scalar",
                List.of(out.value(operands.get(1 - number))),
                ImmutableMap.of(
                        "op", new Attribute.Text(function.mnemonic()),
                        "value",
                                new Attribute.Real(
                                        implied.number(operands.get(number)).orElseThrow(), out.precision()),
                        "reversed", new Attribute.Bool(number == 0)));
    }

    /** The core operations spell stretching out. Against a question mark they cannot, and the op stretches by itself. */
    private MlirValue stretchedWhereStatic(Tensor operand) {
        Shape from = operand.shape();
        Shape result = op.result().shape();
        Shape to = new Shape(Each.map(
                from.axes(),
                axis -> from.dim(axis).is(1) && result.dim(axis).isStatic() ? result.dim(axis) : from.dim(axis)));
        return from.equals(to) ? out.value(operand) : stretched(out.value(operand), from, to);
    }

    private MlirValue stretched(MlirValue value, Shape from, Shape to) {
        List<Dim> added = Each.select(
                to.dims(),
                Each.positions(
                        to.axes(), axis -> from.rank() == 0 || from.dim(axis).is(1)));
        return out.add("mg.broadcast", Each.concat(List.of(value), out.unknowns(added)), Map.of(), out.type(to));
    }

    private MlirValue reduce(Reduction reduction, List<Integer> axes) {
        Attribute kind = new Attribute.Text(reduction.name().toLowerCase(Locale.ROOT));
        return plain(
                "mg.reduce",
                operands(),
                axes.size() == 1
                        ? ImmutableMap.of("axis", new Attribute.Whole(axes.getFirst()), "kind", kind)
                        : ImmutableMap.of("axes", Attribute.Integers.of(axes), "kind", kind));
    }

    private MlirValue contract(OpKind.Contract contract) {
        String name = checkingName(contract);
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        if (!name.equals("mg.matmul")) {
            attributes.put("inputs", new Attribute.Array(Each.map(contract.inputs(), Attribute.Integers::of)));
            attributes.put("output", Attribute.Integers.of(contract.output()));
        }
        if (contract.strongZero()) {
            attributes.put("strong_zero", new Attribute.Bool(true));
        }
        return plain(name, out.values(implied.operands(op)), attributes);
    }

    private MlirValue permutation(List<Integer> loops) {
        Attribute axes = Attribute.Integers.of(Each.map(op.result().shape().axes(), loops::indexOf));
        return loops.equals(List.of(1, 0))
                ? plain("mg.transpose", operands(), Map.of())
                : plain("mg.permute", operands(), Map.of("permutation", axes));
    }

    private MlirValue view(List<Index.Affine> indices) {
        Shape from = op.operand(0).shape();
        Shape to = op.result().shape();
        boolean stretches = (from.rank() == 0 || from.rank() == to.rank())
                && indices.equals(Index.Affine.stretching(from))
                && from.axes().stream()
                        .allMatch(axis -> from.dim(axis).is(1) || from.dim(axis).equals(to.dim(axis)));
        return stretches
                ? stretched(out.value(op.operand(0)), from, to)
                : mapped("mg.view", to.rank(), indices, to.dims());
    }

    private MlirValue mapped(String name, int loops, List<Index.Affine> indices, List<Dim> shape) {
        List<Dim> symbols = Emitter.offsets(indices);
        return plain(
                name,
                Each.concat(operands(), Each.concat(out.sizes(symbols), out.unknowns(shape))),
                Map.of("map", Emitter.map(loops, symbols, indices)));
    }

    private List<MlirValue> operands() {
        return out.values(op.operands());
    }

    private static Map<String, Attribute> axis(int axis) {
        return Map.of("axis", new Attribute.Whole(axis));
    }

    private MlirValue plain(String name, List<MlirValue> operands, Map<String, Attribute> attributes) {
        return out.add(name, operands, attributes, out.type(op.result()));
    }
}
