package org.mg.codegen.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/** Writes the ops of one function of the mg IR. */
public final class Builder {
    private final OperationBudget budget;
    private final TensorTable<Op> producers = new TensorTable<>();
    private List<Op> ops = new ArrayList<>();
    private Span span;
    private int count;

    public Builder(Span span) {
        this(span, new OperationBudget());
    }

    /** For one of several functions that count together. */
    public Builder(Span span, OperationBudget budget) {
        this.span = span;
        this.budget = budget;
    }

    /** Sets the source of the ops to come. */
    public void at(Span source) {
        span = source;
    }

    public Span span() {
        return span;
    }

    public int count() {
        return count;
    }

    /** The op that defines the tensor. For a carried tensor that is its loop, once the loop is complete. */
    public Optional<Op> producer(Tensor tensor) {
        return Optional.ofNullable(producers.get(tensor));
    }

    /** The number that the tensor is filled with, if that is how it was made. */
    public OptionalDouble filling(Tensor tensor) {
        Op op = producers.get(tensor);
        return op != null && op.kind() instanceof OpKind.Fill(double value)
                ? OptionalDouble.of(value)
                : OptionalDouble.empty();
    }

    public void add(Op op) {
        Interruption.check();
        budget.spend(op.span());
        count++;
        ops.add(op);
        op.results().forEach(result -> producers.put(result, op));
        if (op.kind() instanceof OpKind.Loop loop) {
            loop.carried().forEach(carried -> producers.put(carried, op));
        }
    }

    public List<Tensor> add(OpKind kind, List<Tensor> operands, List<Shape> shapes) {
        Op op = new Op(kind, operands, Each.map(shapes, Tensor::new), span);
        add(op);
        return op.results();
    }

    public Tensor add(OpKind kind, Shape shape, Tensor... operands) {
        return add(kind, List.of(operands), List.of(shape)).getFirst();
    }

    /** A block of the ops that {@code content} adds, which yields what that returns. */
    public Block block(Supplier<List<Tensor>> content) {
        List<Op> outer = ops;
        ops = new ArrayList<>();
        List<Tensor> yields = content.get();
        Block block = new Block(ops, yields);
        ops = outer;
        return block;
    }

    /** Adds a loop, whose body goes from the carried tensors to their next values. */
    public List<Tensor> loop(Symbol counter, Dim trips, List<Tensor> initial, UnaryOperator<List<Tensor>> body) {
        Span source = span;
        List<Shape> shapes = Each.map(initial, Tensor::shape);
        List<Tensor> carried = Each.map(shapes, Tensor::new);
        OpKind.Loop loop = OpKind.Loop.of(counter, trips, carried, block(() -> body.apply(carried)));
        at(source);
        return add(loop, initial, shapes);
    }

    public Tensor fill(double value, Shape shape) {
        return add(new OpKind.Fill(value), shape);
    }

    public Tensor number(double value) {
        return fill(value, Shape.SCALAR);
    }

    public Tensor apply(ScalarFunction function, Tensor... operands) {
        Shape shape = Shape.SCALAR;
        for (Tensor operand : operands) {
            shape = shape.rank() == 0 ? operand.shape() : shape;
            for (int axis = 0; axis < operand.rank(); axis++) {
                shape = shape.dim(axis).is(1) ? shape.with(axis, operand.dim(axis)) : shape;
            }
        }
        return add(new OpKind.Elementwise(function), shape, operands);
    }

    public Tensor reduce(Reduction reduction, List<Integer> axes, Tensor source) {
        Shape shape = source.shape();
        for (int axis : axes) {
            shape = shape.with(axis, Dim.ONE);
        }
        return axes.isEmpty() ? source : add(new OpKind.Reduce(reduction, axes), shape, source);
    }

    public Tensor contract(List<Tensor> operands, OpKind.Contract contract) {
        Map<Integer, Dim> dims = labelled(operands, contract.inputs());
        Shape shape = new Shape(Each.map(contract.output(), label -> requireNonNull(dims.get(label))));
        return add(contract, operands, List.of(shape)).getFirst();
    }

    /** The dimension of each label, in the labels' order. */
    public static NavigableMap<Integer, Dim> labelled(List<Tensor> operands, List<List<Integer>> inputs) {
        NavigableMap<Integer, Dim> dims = new TreeMap<>();
        for (int i = 0; i < operands.size(); i++) {
            for (int axis = 0; axis < operands.get(i).rank(); axis++) {
                dims.putIfAbsent(inputs.get(i).get(axis), operands.get(i).dim(axis));
            }
        }
        return dims;
    }

    public Tensor view(Tensor source, List<Index.Affine> indices, Shape shape) {
        return add(new OpKind.View(indices), shape, source);
    }

    public Tensor broadcast(Tensor source, Shape shape) {
        return source.shape().equals(shape) ? source : view(source, Index.Affine.stretching(source.shape()), shape);
    }

    /** {@code source[index]} */
    public Tensor row(Tensor source, Dim index) {
        return view(source, rowIndices(index, source.rank()), source.shape().drop(1));
    }

    public Tensor putRow(Tensor destination, Dim index, Tensor row) {
        return update(destination, rowIndices(index, destination.rank()), row, false);
    }

    private static List<Index.Affine> rowIndices(Dim index, int rank) {
        return IntStream.range(0, rank)
                .mapToObj(axis -> axis == 0 ? Index.Affine.fixed(index) : Index.Affine.along(axis - 1))
                .toList();
    }

    public Tensor update(Tensor destination, List<Index.Affine> indices, Tensor values, boolean adds) {
        return add(new OpKind.Update(indices, adds), destination.shape(), destination, values);
    }

    public Tensor reshape(Tensor source, Shape shape) {
        return source.shape().equals(shape) ? source : add(new OpKind.Reshape(), shape, source);
    }

    public Tensor cast(Tensor source, Shape shape) {
        return source.shape().equals(shape) ? source : add(new OpKind.Cast(), shape, source);
    }

    /** The element of a rank-0 tensor that is known to be an index. */
    public Dim readSize(Tensor index) {
        Symbol result = Symbol.unknownDimension(span);
        add(new OpKind.ReadSize(result), List.of(index), List.of());
        return Dim.of(result);
    }

    public Dim size(SizeOperator operator, Dim left, Dim right) {
        return operator.fold(left, right).orElseGet(() -> {
            Symbol result = Symbol.unknownSize(span);
            add(new OpKind.DefineSize(result, operator, left, right), List.of(), List.of());
            return Dim.of(result);
        });
    }
}
