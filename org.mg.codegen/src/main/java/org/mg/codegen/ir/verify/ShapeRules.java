package org.mg.codegen.ir.verify;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** How the shapes of an op's operands and results must fit. */
final class ShapeRules {
    private ShapeRules() {}

    static void check(Op op) {
        switch (op.kind()) {
            case OpKind.Constant(var values) ->
                checkState(op.result().shape().count().is(values.length()), "the data does not fit the type");
            case OpKind.Respell _ ->
                checkState(op.operand(0).rank() == op.result().rank(), "a respelling changes the rank");
            case OpKind.Reshape _ -> {
                Shape from = op.operand(0).shape();
                Shape to = op.result().shape();
                checkState(
                        !from.isStatic() || !to.isStatic() || from.count().equals(to.count()),
                        "the element counts differ");
            }
            case OpKind.Call call -> {
                Func callee = call.callee();
                checkState(
                        ranks(op.operands()).equals(ranks(callee.parameters()))
                                && call.sizes().size() == callee.head().sizes().size(),
                        "the arguments do not fit");
                checkState(
                        ranks(op.results()).equals(ranks(callee.body().yields()))
                                && call.sizeResults().size()
                                        == callee.sizeResults().size(),
                        "the results do not fit");
            }
            case OpKind.Apply(Algorithm algorithm) -> check(op, algorithm);
            case OpKind.Arithmetic arithmetic -> check(op, arithmetic);
            case OpKind.If choice ->
                choice.regions()
                        .forEach(region ->
                                requireFits(Tensor.shapes(region.block().yields()), op, choice.sizes()));
            case OpKind.Mapping map ->
                requireFits(
                        Each.map(
                                map.region().block().yields(),
                                row -> Shape.of(map.count()).concat(row.shape())),
                        op,
                        map.sizes());
            case OpKind.Repeat loop -> {
                checkState(
                        loop instanceof OpKind.Loop || op.operand(0).rank() == 0, "a loop's condition is not a scalar");
                List<Shape> shapes = Each.map(op.operands(), Tensor::shape);
                for (List<Tensor> tensors : List.of(loop.carried(), loop.body().yields(), op.results())) {
                    checkState(Each.map(tensors, Tensor::shape).equals(shapes), "a carried tensor changes its shape");
                }
            }
            case Kernel kernel -> KernelRules.check(op, kernel);
            case OpKind.Effect _, OpKind.Empty _, OpKind.Mapped _ -> {}
        }
    }

    private static void check(Op op, Algorithm algorithm) {
        List<Tensor> tensors = Each.concat(op.operands(), op.results());
        List<String> letters = Each.concat(algorithm.operands(), algorithm.results());
        checkState(tensors.size() == letters.size(), "wrong number of operands or results");
        Shape batch = algorithm.batch(op.operand(0).shape());
        Map<Character, Dim> sizes = new HashMap<>();
        Streams.forEachPair(
                tensors.stream(),
                letters.stream(),
                (tensor, own) -> requireShape(
                        tensor,
                        batch.concat(new Shape(IntStream.range(0, own.length())
                                .mapToObj(axis ->
                                        sizes.computeIfAbsent(own.charAt(axis), _ -> tensor.dim(batch.rank() + axis)))
                                .toList()))));
    }

    private static void check(Op op, OpKind.Arithmetic arithmetic) {
        Shape result = op.results().getFirst().shape();
        switch (arithmetic) {
            case OpKind.Elementwise(ScalarFunction function) -> {
                checkState(op.operands().size() == function.arity(), "wrong number of operands");
                op.operands().forEach(operand -> requireStretches(operand, result));
            }
            case OpKind.Reduce reduce -> {
                Shape expected = op.operand(0).shape();
                for (int axis : reduce.axes()) {
                    expected = expected.with(axis, Dim.ONE);
                }
                requireShape(op.result(), expected);
            }
            case OpKind.Contract(var inputs, var output, var _) -> {
                Map<Integer, Dim> dims = Builder.labelled(op.operands(), inputs);
                BiConsumer<Tensor, List<Integer>> requireLabels = (tensor, labels) -> requireShape(
                        tensor,
                        new Shape(labels.stream()
                                .map(label -> requireNonNull(dims.get(label)))
                                .toList()));
                IntStream.range(0, inputs.size()).forEach(i -> requireLabels.accept(op.operand(i), inputs.get(i)));
                requireLabels.accept(op.result(), output);
            }
            case OpKind.View(var indices) ->
                KernelRules.requireInBounds(Access.of(op.operand(0), indices), result.dims());
            case OpKind.Update update -> {
                requireShape(op.operand(0), result);
                KernelRules.requireInBounds(
                        Access.of(op.operand(0), update.indices()),
                        op.operand(1).shape().dims());
            }
            case OpKind.Gather(int axis) -> {
                requireStretches(op.operand(1), result);
                requireShape(op.result(), op.operand(0).shape().with(axis, result.dim(axis)));
            }
            case OpKind.Scatter(int axis) -> {
                requireShape(op.operand(0), result);
                requireStretches(op.operand(1), op.operand(2).shape());
                requireShape(op.operand(2), result.with(axis, op.operand(2).dim(axis)));
            }

            case OpKind.Random random -> {
                checkState(op.operands().size() == (random.seed().isPresent() ? 0 : 1), "a draw needs one seed");
                op.operands().forEach(seeds -> requireShape(seeds, result.take(seeds.rank())));
            }
            case OpKind.StopGradient _ -> requireShape(op.operand(0), result);
            case OpKind.Fill _, OpKind.FromSize _, OpKind.Iota _, OpKind.Grad _ -> {}
        }
    }

    /** The shapes are those of the op's results, once they have given their values to the sizes. */
    private static void requireFits(List<Shape> shapes, Op op, List<Symbol> sizes) {
        List<Shape> declared = Tensor.shapes(op.results());
        checkState(Each.map(shapes, Shape::rank).equals(ranks(op.results())), "a region does not yield the results");
        Map<Symbol, Dim> values = Maps.toMap(sizes, size -> Shape.valueOf(size, declared, shapes));
        checkState(
                Each.map(declared, shape -> shape.map(dim -> dim.substitute(values)))
                        .equals(shapes),
                "a region yields other shapes than the results have");
    }

    private static void requireShape(Tensor tensor, Shape shape) {
        checkState(tensor.shape().equals(shape), "shape %s where %s is needed", tensor.shape(), shape);
    }

    private static void requireStretches(Tensor tensor, Shape shape) {
        boolean stretches = tensor.rank() == 0
                || (tensor.rank() == shape.rank()
                        && shape.axes().stream()
                                .allMatch(axis -> tensor.dim(axis).is(1)
                                        || tensor.dim(axis).equals(shape.dim(axis))));
        checkState(stretches, "shape %s does not stretch to %s", tensor.shape(), shape);
    }

    private static List<Integer> ranks(List<Tensor> tensors) {
        return Lists.transform(tensors, Tensor::rank);
    }
}
