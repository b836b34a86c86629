package org.mg.codegen.ir.text;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.Views;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;

/** The one-line ops. */
record OpText(Names names, Op op) {
    String of(OpKind.Arithmetic arithmetic) {
        return switch (arithmetic) {
            case OpKind.Fill(double value) -> "mg.constant dense<" + Names.number(value) + "> : " + resultType();
            case OpKind.FromSize(Dim size) -> "mg.from_size " + names.of(size) + " : " + resultType();
            case OpKind.Iota(int axis) -> "mg.iota {axis = " + axis + " : i64} : " + resultType();
            case OpKind.Elementwise(ScalarFunction function) -> plain(function.mnemonic(), "");
            case OpKind.Reduce(Reduction reduction, List<Integer> axes) ->
                plain(
                        "reduce",
                        (axes.size() == 1 ? "axis = " + axes.getFirst() + " : i64" : "axes = " + array(axes))
                                + ", kind = \"" + lowerCase(reduction) + "\"");
            case OpKind.Contract contract ->
                isMatmul(contract)
                        ? plain("matmul", "")
                        : plain("contract", "inputs = " + contract.inputs() + ", output = " + contract.output());
            case OpKind.View(List<Index.Affine> indices) ->
                Views.permutation(op)
                        .map(this::permutation)
                        .orElseGet(() ->
                                plain("view", "map = " + names.map(op.result().rank(), indices)));
            case OpKind.Update(List<Index.Affine> indices, boolean adds) ->
                plain(
                        adds ? "add_into" : "insert",
                        "map = " + names.map(op.operand(1).rank(), indices));
            case OpKind.Gather(int axis) -> plain("gather", "axis = " + axis + " : i64");
            case OpKind.Scatter(int axis) -> plain("scatter_add", "axis = " + axis + " : i64");
            case OpKind.StopGradient _ -> plain("stop_gradient", "");
            case OpKind.Gate _ -> plain("gate", "");
            case OpKind.Grad _ -> plain("grad", "");
        };
    }

    String of(OpKind.Effect effect) {
        return switch (effect) {
            case OpKind.Check(Condition condition, Failure failure) ->
                "mg.check " + lowerCase(condition.relation()) + " "
                        + names.sizes(List.of(condition.left(), condition.right())) + ", "
                        + Names.quoted(failure.headline());
            case OpKind.CheckWhole(Dim low, Dim high, String headline) ->
                "mg.check_whole " + names.tensors(op.operands()) + ", " + names.sizes(List.of(low, high)) + ", "
                        + Names.quoted(headline) + " : " + names.types(op.operands());
            case OpKind.DefineSize define ->
                "mg.size " + lowerCase(define.operator()) + " " + names.sizes(List.of(define.left(), define.right()))
                        + " : index";
            case OpKind.ReadSize _ -> "mg.read_size " + names.typed(op.operands());
            case OpKind.Print(List<Optional<String>> items) -> {
                Iterator<Tensor> shown = op.operands().iterator();
                String types = op.operands().isEmpty() ? "" : " : " + names.types(op.operands());
                yield "mg.print "
                        + Names.join(items, item -> item.map(Names::quoted).orElseGet(() -> names.of(shown.next())))
                        + types;
            }
            case OpKind.EnterLine(int line) -> "mg.enter_line " + line;
            case OpKind.Load load -> "mg.load " + Names.quoted(load.path()) + " : " + resultType();
            case OpKind.Save(String path) -> "mg.save " + Names.quoted(path) + ", " + names.typed(op.operands());
        };
    }

    String of(OpKind.Alias alias) {
        return switch (alias) {
            case OpKind.Cast _ -> conversion("tensor.cast");
            case OpKind.Reshape _ -> plain("reshape", "");
        };
    }

    String constant(ImmutableDoubleArray values) {
        return "mg.constant dense<" + nested(values, op.result().shape()) + "> : " + resultType();
    }

    private static String nested(ImmutableDoubleArray values, Shape shape) {
        if (shape.rank() == 0) {
            return Names.number(values.get(0));
        }
        int rows = (int) shape.dim(0).value();
        int length = values.length() / Math.max(rows, 1);
        Shape inner = shape.drop(1);
        return IntStream.range(0, rows)
                .mapToObj(row -> nested(values.subArray(row * length, (row + 1) * length), inner))
                .collect(joining(", ", "[", "]"));
    }

    private String permutation(List<Integer> loops) {
        return loops.equals(List.of(1, 0))
                ? conversion("mg.transpose")
                : plain(
                        "permute",
                        "permutation = "
                                + array(op.result().shape().axes().stream()
                                        .map(loops::indexOf)
                                        .toList()));
    }

    private static boolean isMatmul(OpKind.Contract contract) {
        return contract.equals(new OpKind.Contract(List.of(List.of(0, 2), List.of(2, 1)), List.of(0, 1)));
    }

    private String plain(String name, String attributes) {
        String braces = attributes.isEmpty() ? "" : " {" + attributes + "}";
        return "mg." + name + " " + names.tensors(op.operands()) + braces + " : " + names.types(op.operands()) + " -> "
                + resultType();
    }

    private String conversion(String name) {
        return name + " " + names.typed(op.operands()) + " to " + resultType();
    }

    private String resultType() {
        return names.types(op.results());
    }

    private static String array(List<Integer> values) {
        return "array<i64: " + Names.join(values, String::valueOf) + ">";
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
