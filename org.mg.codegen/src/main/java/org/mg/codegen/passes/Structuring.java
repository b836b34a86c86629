package org.mg.codegen.passes;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** From the mg IR to the structured IR: each tensor operation becomes a kernel of one {@link Generic}. */
public final class Structuring {
    private final boolean strictFp;
    private final Map<Tensor, Op> aliases = new HashMap<>();
    private final Map<Tensor, Generic.Source> uniform = new HashMap<>();

    private Structuring(boolean strictFp) {
        this.strictFp = strictFp;
    }

    public static Program run(Program program, boolean strictFp) {
        return program.map(function -> {
            Structuring pass = new Structuring(strictFp);
            function.body().walk(pass::index);
            return DeadCode.remove(function.with(pass.block(function.body())));
        });
    }

    private void index(Op op) {
        switch (op.kind()) {
            case OpKind.Alias _ -> aliases.put(op.result(), op);
            case OpKind.Fill(double value) -> uniform.put(op.result(), new Generic.Literal(value));
            case OpKind.FromSize(Dim size) -> uniform.put(op.result(), new Generic.Position(Index.Affine.fixed(size)));
            default -> {}
        }
    }

    private Block block(Block block) {
        return new Block(Each.map(block.ops(), this::structured), block.yields()).mapBodies(this::block);
    }

    private Op structured(Op op) {
        return op.kind() instanceof OpKind.Arithmetic arithmetic
                ? Kernel.of(structure(op, arithmetic))
                : Kernel.loneStage(op)
                        .map(stage -> Kernel.of(restructure(op, stage)))
                        .orElse(op);
    }

    /** A kernel that was read from MLIR gets the form that the others have. */
    private Generic restructure(Op op, Generic stage) {
        Payload<Generic.Source> payload = stage.payload()
                .map(source -> source instanceof Generic.Read(Access access)
                        ? read(access.tensor(), access.indices())
                        : source);
        return normalised(op, stage.extents(), payload, stage.output().indices(), stage.start());
    }

    private Generic structure(Op op, OpKind.Arithmetic arithmetic) {
        Shape shape = op.result().shape();
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        return switch (arithmetic) {
            case OpKind.Fill _, OpKind.FromSize _ ->
                pointwise(op, Payload.of(requireNonNull(uniform.get(op.result()))));
            case OpKind.Iota(int axis) -> pointwise(op, Payload.of(new Generic.Position(Index.Affine.along(axis))));
            case OpKind.View(List<Index.Affine> indices) -> pointwise(op, Payload.of(read(op.operand(0), indices)));
            case OpKind.Random random -> pointwise(op, draws(op, random));
            case OpKind.Gather(int axis) ->
                pointwise(op, Payload.of(read(op.operand(0), indirect(shape, axis, op.operand(1)))));
            case OpKind.Elementwise(ScalarFunction function) -> {
                Integer[] operands = op.operands().stream()
                        .map(operand -> payload.leaf(read(operand, Index.Affine.stretching(operand.shape()))))
                        .toArray(Integer[]::new);
                yield pointwise(op, payload.build(payload.apply(function, operands)));
            }
            case OpKind.Reduce(Reduction reduction, List<Integer> axes) -> {
                List<Index> output = shape.axes().stream()
                        .<Index>map(
                                axis -> axes.contains(axis) ? Index.Affine.fixed(Dim.ZERO) : Index.Affine.along(axis))
                        .toList();
                yield writing(
                        op, op.operand(0), Optional.of(reduction), output, new Generic.Filled(reduction.ofNothing()));
            }
            case OpKind.Update(List<Index.Affine> indices, boolean adds) ->
                writing(
                        op,
                        op.operand(1),
                        adds ? Optional.of(Reduction.SUM) : Optional.empty(),
                        indices,
                        new Generic.Existing(op.operand(0)));
            case OpKind.Scatter(int axis) ->
                writing(
                        op,
                        op.operand(2),
                        Optional.of(Reduction.SUM),
                        indirect(op.operand(2).shape(), axis, op.operand(1)),
                        new Generic.Existing(op.operand(0)));
            case OpKind.Contract contract -> contraction(op, contract);
            case OpKind.StopGradient _, OpKind.Grad _ ->
                throw new IllegalArgumentException(arithmetic + " has outlived its pass");
        };
    }

    private Payload<Generic.Source> draws(Op op, OpKind.Random random) {
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        Shape shape = op.result().shape();
        int leading = random.seed().isPresent() ? 0 : op.operand(0).rank();
        int seed = payload.leaf(random.seed()
                .map(Structuring::number)
                .orElseGet(() -> read(
                        op.operand(0), Index.Affine.along(op.operand(0).shape().axes()))));
        int position = payload.leaf(
                leading == shape.rank() ? number(Dim.ZERO) : new Generic.Position(Index.Affine.along(leading)));
        for (int axis = leading + 1; axis < shape.rank(); axis++) {
            int rows = payload.apply(ScalarFunction.MUL, position, payload.leaf(number(shape.dim(axis))));
            position = payload.apply(
                    ScalarFunction.ADD, rows, payload.leaf(new Generic.Position(Index.Affine.along(axis))));
        }
        return payload.build(payload.apply(random.draw(), seed, position));
    }

    private static Generic.Source number(Dim size) {
        return size.isStatic()
                ? new Generic.Literal((double) size.value())
                : new Generic.Position(Index.Affine.fixed(size));
    }

    private static Generic pointwise(Op op, Payload<Generic.Source> payload) {
        Shape shape = op.result().shape();
        return normalised(op, shape.dims(), payload, Index.Affine.along(shape.axes()), new Generic.Unwritten());
    }

    /** Loops over {@code values}, and stores or folds each element in at {@code output}. */
    private Generic writing(
            Op op, Tensor values, Optional<Reduction> reduction, List<? extends Index> output, Generic.Start start) {
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        int element =
                payload.leaf(read(values, Index.Affine.along(values.shape().axes())));
        int result = reduction
                .map(fold -> payload.apply(fold.combiner(), payload.accumulator(), element))
                .orElse(element);
        return normalised(op, values.shape().dims(), payload.build(result), output, start);
    }

    private Generic contraction(Op op, OpKind.Contract contract) {
        NavigableMap<Integer, Dim> dims = Builder.labelled(op.operands(), contract.inputs());
        List<Integer> labels = Stream.concat(contract.output().stream(), dims.keySet().stream())
                .distinct()
                .toList();
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        List<Integer> factors = IntStream.range(0, op.operands().size())
                .mapToObj(i -> payload.leaf(read(
                        op.operand(i),
                        Index.Affine.along(contract.inputs().get(i).stream()
                                .map(labels::indexOf)
                                .toList()))))
                .toList();
        boolean sums = labels.size() > contract.output().size();
        int result;
        if (contract.strongZero()) {
            int product = payload.product(ScalarFunction.STRONG_MUL, factors);
            result = sums ? payload.apply(ScalarFunction.ADD, payload.accumulator(), product) : product;
        } else {
            result = sums ? payload.addProduct(factors, !strictFp) : payload.product(ScalarFunction.MUL, factors);
        }
        List<Dim> extents = Each.map(labels, label -> requireNonNull(dims.get(label)));
        Generic.Start start = sums ? new Generic.Filled(0) : new Generic.Unwritten();
        return normalised(
                op,
                extents,
                payload.build(result),
                Index.Affine.along(op.result().shape().axes()),
                start);
    }

    /** Drops the loops that run once, and puts those that index the output first. */
    private static Generic normalised(
            Op op,
            List<Dim> extents,
            Payload<Generic.Source> payload,
            List<? extends Index> output,
            Generic.Start start) {
        List<Integer> order = new ArrayList<>();
        for (Index index : output) {
            if (index instanceof Index.Affine affine) {
                for (Index.Term term : affine.terms()) {
                    if (!extents.get(term.loop()).is(1) && !order.contains(term.loop())) {
                        order.add(term.loop());
                    }
                }
            }
        }
        int parallel = order.size();
        IntStream.range(0, extents.size())
                .filter(loop -> !extents.get(loop).is(1) && !order.contains(loop))
                .forEach(order::add);
        if (order.size() == extents.size()
                && Comparators.isInOrder(order, Comparator.naturalOrder())
                && (parallel < order.size() || !(start instanceof Generic.Filled))) {
            return new Generic(extents, parallel, payload, Access.of(op.result(), output), start, op.span());
        }
        List<Index.Affine> loops = IntStream.range(0, extents.size())
                .mapToObj(loop ->
                        order.contains(loop) ? Index.Affine.along(order.indexOf(loop)) : Index.Affine.fixed(Dim.ZERO))
                .toList();

        Optional<Generic.Literal> onlyValue = start instanceof Generic.Filled(double value) && parallel == order.size()
                ? Optional.of(new Generic.Literal(value))
                : Optional.empty();
        Payload.Builder<Generic.Source> moved = new Payload.Builder<>();
        int result = moved.include(
                payload,
                source -> moved.leaf(source.through(loops)),
                () -> onlyValue.map(moved::leaf).orElseGet(moved::accumulator));
        return new Generic(
                Each.map(order, extents::get),
                parallel,
                moved.build(result),
                Access.of(op.result(), output).through(loops),
                onlyValue.isPresent() ? new Generic.Unwritten() : start,
                op.span());
    }

    private List<Index> indirect(Shape shape, int axis, Tensor indices) {
        List<Index> result = new ArrayList<>(Index.Affine.along(shape.axes()));
        result.set(axis, new Index.Indirect(access(indices, Index.Affine.stretching(indices.shape()))));
        return result;
    }

    private Generic.Source read(Tensor tensor, List<? extends Index> indices) {
        Access access = access(tensor, indices);
        return uniform.getOrDefault(access.tensor(), new Generic.Read(access));
    }

    /** Reads through casts, and through reshapes that only add or drop 1s, so that those do not stand in fusion's way. */
    private Access access(Tensor tensor, List<? extends Index> indices) {
        Op alias = aliases.get(tensor);
        if (alias == null) {
            return Access.of(tensor, indices);
        }
        Tensor source = alias.operand(0);
        if (alias.kind() instanceof OpKind.Respell) {
            return access(source, indices);
        }
        List<Integer> from = longAxes(source.shape());
        List<Integer> to = longAxes(tensor.shape());
        if (!source.shape().select(from).equals(tensor.shape().select(to))) {
            return Access.of(tensor, indices);
        }
        return access(
                source,
                source.shape().axes().stream()
                        .<Index>map(axis -> from.contains(axis)
                                ? indices.get(to.get(from.indexOf(axis)))
                                : Index.Affine.fixed(Dim.ZERO))
                        .toList());
    }

    private static List<Integer> longAxes(Shape shape) {
        return shape.axes().stream().filter(axis -> !shape.dim(axis).is(1)).toList();
    }
}
