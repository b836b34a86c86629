package org.mg.codegen.ir;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/** Writes the ops of one function of the mg IR. */
public final class Builder {
    private final ElementType element;
    private final OperationBudget budget;
    private final TensorTable<Origin> origins = new TensorTable<>();
    private List<Op> ops = new ArrayList<>();
    private Map<Object, Tensor> madeOnce = new HashMap<>();
    private Span span;
    private int count;

    /** Tensors in a row mostly have one shape, and share it to save memory. */
    private Shape latestShape = Shape.SCALAR;

    /** A region's parameter has no op until the region is complete. */
    private record Origin(@Nullable Op op, int position) {}

    public Builder(ElementType element, Span span) {
        this(element, span, new OperationBudget());
    }

    /** For a new body of a function. */
    public Builder(Func.Head head) {
        this(head.element(), head.span());
    }

    /** For one of several functions that count together. */
    public Builder(ElementType element, Span span, OperationBudget budget) {
        this.element = element;
        this.span = span;
        this.budget = budget;
    }

    public ElementType element() {
        return element;
    }

    /** A tensor that no op defines yet. */
    public Tensor tensor(Shape shape) {
        latestShape = latestShape.equals(shape) ? latestShape : shape;
        return new Tensor(latestShape);
    }

    /** Sets the source of the ops to come. */
    public void at(Span source) {
        span = source;
    }

    public Span span() {
        return span;
    }

    /** How many ops have been added. */
    public int count() {
        return count;
    }

    /** How many of them are directly in the current block. */
    public int blockLength() {
        return ops.size();
    }

    /** The op that defines the tensor. For a region's parameter that is the region's op, once it is complete. */
    public Optional<Op> producer(Tensor tensor) {
        return Optional.ofNullable(origins.get(tensor)).map(Origin::op);
    }

    /** How many ops had been added when the tensor was defined. The function's parameters come before all. */
    public int position(Tensor tensor) {
        Origin origin = origins.get(tensor);
        return origin == null ? -1 : origin.position;
    }

    /** The number that the tensor is filled with, if that is how it was made. */
    public OptionalDouble filling(Tensor tensor) {
        return producer(tensor).map(Op::kind).orElse(null) instanceof OpKind.Fill(double value)
                ? OptionalDouble.of(value)
                : OptionalDouble.empty();
    }

    public void add(Op op) {
        Interruption.check();
        budget.spend(op.span());
        ops.add(op);
        Origin origin = new Origin(op, count++);
        op.results().forEach(result -> origins.put(result, origin));
        for (Region region : op.kind().regions()) {
            region.parameters().forEach(parameter -> origins.put(parameter, new Origin(op, position(parameter))));
        }
    }

    public List<Tensor> add(OpKind kind, List<Tensor> operands, List<Shape> shapes) {
        Op op = new Op(rounded(kind), operands, Each.map(shapes, this::tensor), span);
        add(op);
        return op.results();
    }

    /** A tensor's constants are values of its precision, so that folding sees what a run would. */
    public OpKind rounded(OpKind kind) {
        return switch (kind) {
            case OpKind.Fill(double value) when element != ElementType.F64 -> new OpKind.Fill(element.round(value));
            case OpKind.Constant(var values)
            when element != ElementType.F64 ->
                new OpKind.Constant(ImmutableDoubleArray.copyOf(values.stream().map(element::round)));
            default -> kind;
        };
    }

    public Tensor add(OpKind kind, Shape shape, Tensor... operands) {
        return add(kind, List.of(operands), List.of(shape)).getFirst();
    }

    /** A block of the ops that {@code content} adds, which yields what that returns. */
    public Block block(Supplier<List<Tensor>> content) {
        List<Op> outer = ops;
        Map<Object, Tensor> outerMadeOnce = madeOnce;
        ops = new ArrayList<>();
        madeOnce = new HashMap<>();
        List<Tensor> yields = content.get();
        Block block = new Block(ops, yields);
        ops = outer;
        madeOnce = outerMadeOnce;
        return block;
    }

    /** The tensor that was made under this key in the current block, or else a new one. */
    public Tensor once(Object key, Supplier<Tensor> make) {
        return madeOnce.computeIfAbsent(key, _ -> make.get());
    }

    /** A region whose body goes from parameters of these shapes to what it yields. */
    public Region region(List<Symbol> sizes, List<Shape> shapes, UnaryOperator<List<Tensor>> body) {
        Span source = span;
        List<Tensor> parameters = Each.map(shapes, this::tensor);
        parameters.forEach(parameter -> origins.put(parameter, new Origin(null, count)));
        Region region = Region.of(sizes, parameters, block(() -> body.apply(parameters)));
        at(source);
        return region;
    }

    /** Adds a loop, whose body goes from the carried tensors to their next values. */
    public List<Tensor> loop(
            Symbol counter,
            Dim trips,
            Optional<Counting> counting,
            List<Tensor> initial,
            UnaryOperator<List<Tensor>> body) {
        List<Shape> shapes = Tensor.shapes(initial);
        return add(new OpKind.Loop(trips, region(List.of(counter), shapes, body), counting), initial, shapes);
    }

    /** Adds an if. Where its branches yield different dimensions, the result has a new one. */
    public List<Tensor> branch(Dim condition, Supplier<List<Tensor>> then, Supplier<List<Tensor>> otherwise) {
        Region first = region(List.of(), List.of(), _ -> then.get());
        Region second = region(List.of(), List.of(), _ -> otherwise.get());
        Map<List<Dim>, Symbol> sizes = new LinkedHashMap<>();
        BinaryOperator<Dim> common = (a, b) ->
                a.equals(b) ? a : Dim.of(sizes.computeIfAbsent(List.of(a, b), _ -> Symbol.unknownDimension(span)));
        List<Shape> shapes = Streams.zip(
                        first.block().yields().stream(),
                        second.block().yields().stream(),
                        (a, b) -> new Shape(Each.map(a.shape().axes(), axis -> common.apply(a.dim(axis), b.dim(axis)))))
                .toList();
        return add(new OpKind.If(condition, List.of(first, second), List.copyOf(sizes.values())), List.of(), shapes);
    }

    /** A condition for {@link #branch}: whether a rank-0 tensor is not 0. */
    public Dim holds(Tensor value) {
        return readSize(apply(ScalarFunction.NE, value, number(0)), Symbol.unknownSize(span));
    }

    public Tensor fill(double value, Shape shape) {
        return add(new OpKind.Fill(value), shape);
    }

    public Tensor number(double value) {
        return fill(value, Shape.SCALAR);
    }

    public Tensor iota(int axis, Shape shape) {
        return add(new OpKind.Iota(axis), shape);
    }

    public List<Tensor> run(Algorithm algorithm, List<Tensor> operands) {
        return add(
                new OpKind.Apply(algorithm), operands, algorithm.resultShapes(Tensor.shapes(operands), this::lesser));
    }

    public Tensor apply(ScalarFunction function, Tensor... operands) {
        Shape shape = Shape.SCALAR;
        for (Tensor operand : operands) {
            shape = shape.rank() == 0 ? operand.shape() : shape;
            for (int axis = 0; axis < operand.rank(); axis++) {
                if (shape.dim(axis).is(1) && !operand.dim(axis).is(1)) {
                    shape = shape.with(axis, operand.dim(axis));
                }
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

    /** A part along one axis. */
    public Tensor range(Tensor source, int axis, Dim start, Dim length) {
        return view(source, shifted(source, axis, start), source.shape().with(axis, length));
    }

    /** The reverse of {@link #range}: a tensor of this length along the axis, with the source from {@code start} on. */
    public Tensor padded(Tensor source, int axis, Dim start, Dim length, double filling) {
        return length.equals(source.dim(axis))
                ? source
                : update(fill(filling, source.shape().with(axis, length)), shifted(source, axis, start), source, false);
    }

    private static List<Index.Affine> shifted(Tensor source, int along, Dim start) {
        return Each.map(source.shape().axes(), axis -> Index.Affine.along(axis, axis == along ? start : Dim.ZERO));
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

    public Tensor respell(Tensor source, Shape shape) {
        return source.shape().equals(shape) ? source : add(new OpKind.Respell(), shape, source);
    }

    /** The element of a rank-0 tensor that is known to be an index. */
    public Dim readSize(Tensor index) {
        return readSize(index, Symbol.unknownDimension(span));
    }

    public Tensor fromSize(Dim size) {
        return add(new OpKind.FromSize(size), Shape.SCALAR);
    }

    public Dim readSize(Tensor index, Symbol result) {
        add(new OpKind.ReadSize(result), List.of(index), List.of());
        return Dim.of(result);
    }

    public Dim lesser(Dim a, Dim b) {
        return a.plus(b).minus(size(SizeOperator.MAX, a, b));
    }

    public Dim size(SizeOperator operator, Dim left, Dim right) {
        return operator.fold(left, right).orElseGet(() -> {
            Symbol result = Symbol.unknownSize(span);
            add(new OpKind.DefineSize(result, operator, left, right), List.of(), List.of());
            return Dim.of(result);
        });
    }
}
