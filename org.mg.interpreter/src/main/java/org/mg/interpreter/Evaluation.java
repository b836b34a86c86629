package org.mg.interpreter;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;

/** One operation of the language on actual tensors, as plainly as it can be written. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Evaluation(List<Node> operands, long[] shape, ToLongFunction<Dim> sizes, Interpreter interpreter) {
    Node of(Operation operation) {
        return switch (operation) {
            case Operation.Literal(var values) -> Node.constant(Rounding.of(shape, values.toArray()));
            case Operation.Stored(var table) -> Node.constant(Rounding.of(shape, interpreter.values(table)));
            case Operation.Fill(double value) -> tabulate(_ -> value);
            case Operation.FromSize(Dim size) -> tabulate(_ -> (double) sizes.applyAsLong(size));
            case Operation.Setting(var parameter) ->
                Rounding.to(
                        parameter.kind() == Parameter.Kind.REAL ? Rounding.precision() : ElementType.F64,
                        () -> tabulate(_ -> interpreter.host.setting(parameter)));
            case Operation.Exact(Operation number) -> Rounding.to(ElementType.F64, () -> of(number));
            case Operation.Epsilon _ -> Node.number(Rounding.precision().epsilon());
            case Operation.Iota(int axis) -> iota(axis);
            case Operation.Eye _ -> tabulate(i -> i / shape[0] == i % shape[0] ? 1 : 0);
            case Operation.Random(var draw, var size) -> {
                double seed =
                        size.map(known -> (double) sizes.applyAsLong(known)).orElseGet(() -> first().data()[0]);
                yield tabulate(i -> draw.apply(Rounding.precision(), seed, i));
            }
            case Operation.Respell _ -> {
                checkState(Arrays.equals(first().shape(), shape), "a cast was not checked");
                yield first();
            }
            case Operation.StopGradient _ -> first().detached();
            case Operation.Elementwise(var function) ->
                Scalars.apply(
                        function,
                        operands.stream()
                                .map(operand -> Primitives.stretch(operand, shape))
                                .toArray(Node[]::new));
            case Operation.Reduce reduce -> reduce(reduce.reduction());
            case Operation.ArgReduce(var reduction, int axis) -> argReduce(reduction, axis);
            case Operation.Einsum einsum -> einsum(einsum);
            case Operation.Reshape _ -> Primitives.reshape(first(), shape);
            case Operation.Permute(var axes) -> pick((point, axis) -> point[axes.indexOf(axis)]);
            case Operation.Broadcast _ -> Primitives.stretch(first(), shape);
            case Operation.Stack _ -> Primitives.reshape(Primitives.join(operands), shape);
            case Operation.Concat(int axis) -> concat(axis);
            case Operation.Slice(var cuts) -> slice(cuts);
            case Operation.Windows(long stride) ->
                pick((point, axis) -> axis == 0
                        ? point[0]
                        : 2 * axis == point.length
                                ? point[2 * axis - 1]
                                : stride * point[2 * axis - 1] + point[2 * axis]);
            case Operation.Put(Dim index) -> put(sizes.applyAsLong(index));
            case Operation.Take _ ->
                pick((point, axis) ->
                        axis == 0 ? index(point) : point[operands.get(1).shape().length + axis - 1]);
            case Operation.TakeAlong(int along) -> pick((point, axis) -> axis == along ? index(point) : point[axis]);
            case Operation.ScatterAdd _ -> scatterAdd();
            case Operation.OneHot _ -> {
                long classes = shape[shape.length - 1];
                yield tabulate(i -> first().data()[(int) (i / classes)] == i % classes ? 1 : 0);
            }
        };
    }

    private Node first() {
        return operands.getFirst();
    }

    private Node tabulate(IntToDoubleFunction value) {
        return Primitives.tabulate(shape, value);
    }

    private interface Coordinate {
        long of(long[] resultPoint, int operandAxis);
    }

    private Node pick(Coordinate coordinate) {
        return Primitives.pick(
                first(),
                Points.map(shape, point -> Points.position(first().shape(), axis -> coordinate.of(point, axis))),
                shape);
    }

    /** The second operand's element at the leading coordinates of the point. */
    private long index(long[] point) {
        Node indices = operands.get(1);
        return (long) indices.data()[Points.position(indices.shape(), axis -> point[axis])];
    }

    private Node iota(int axis) {
        int[] indices = Points.map(shape, point -> (int) point[axis]);
        return tabulate(i -> indices[i]);
    }

    private Node scatterAdd() {
        Node rows = operands.getLast();
        int leading = operands.get(1).shape().length;
        int[] own = IntStream.range(0, first().data().length).toArray();
        int[] targets = Points.map(
                rows.shape(),
                point -> Points.position(shape, axis -> axis == 0 ? index(point) : point[leading + axis - 1]));
        return Primitives.sumInto(
                Primitives.join(List.of(first(), rows)), Ints.concat(own, targets), shape, interpreter.sums);
    }

    private Node reduce(Reduction reduction) {
        int[] positions = Points.stretched(shape, first().shape());
        return reduction == Reduction.SUM
                ? Primitives.sumInto(first(), positions, shape, interpreter.sums)
                : Primitives.extreme(reduction, first(), positions, shape);
    }

    private Node argReduce(Reduction reduction, int along) {
        long[] source = first().shape();
        int[] best = Points.map(shape, point -> {
            IntToDoubleFunction element =
                    i -> first().data()[Points.position(source, axis -> axis == along ? i : point[axis])];
            int winner = 0;
            for (int i = 1; i < source[along] && !Double.isNaN(element.applyAsDouble(winner)); i++) {
                double value = element.applyAsDouble(i);
                double record = element.applyAsDouble(winner);
                winner = Double.isNaN(value) || (reduction == Reduction.MAX ? value > record : value < record)
                        ? i
                        : winner;
            }
            return winner;
        });
        return tabulate(i -> best[i]);
    }

    private Node einsum(Operation.Einsum einsum) {
        List<Integer> labels = einsum.inputs().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
        UnaryOperator<List<Integer>> axes =
                term -> term.stream().map(labels::indexOf).toList();
        List<List<Integer>> inputs = einsum.inputs().stream().map(axes).toList();
        long[] space = new long[labels.size()];
        for (int i = 0; i < inputs.size(); i++) {
            for (int axis = 0; axis < inputs.get(i).size(); axis++) {
                space[inputs.get(i).get(axis)] = operands.get(i).shape()[axis];
            }
        }
        // -0 + x is x for every x, so an einsum that sums over nothing keeps the sign of a zero.
        double start = labels.size() == shape.length ? -0.0 : 0.0;
        return Primitives.einsum(
                space,
                operands,
                inputs,
                axes.apply(einsum.output()),
                new Primitives.Arithmetic(start, ScalarFunction.MUL, interpreter.sums));
    }

    private Node concat(int along) {
        return Primitives.pick(
                Primitives.join(operands),
                Points.map(shape, point -> {
                    int skipped = 0;
                    long coordinate = point[along];
                    Iterator<Node> parts = operands.iterator();
                    Node part = parts.next();
                    for (; coordinate >= part.shape()[along]; part = parts.next()) {
                        coordinate -= part.shape()[along];
                        skipped += part.data().length;
                    }
                    long inPart = coordinate;
                    return skipped + Points.position(part.shape(), axis -> axis == along ? inPart : point[axis]);
                }),
                shape);
    }

    private Node slice(List<Operation.Cut> cuts) {
        long[] starts =
                cuts.stream().mapToLong(cut -> sizes.applyAsLong(cut.start())).toArray();
        List<Integer> ranges = IntStream.range(0, cuts.size())
                .filter(axis -> cuts.get(axis).isRange())
                .boxed()
                .toList();
        return pick((point, axis) ->
                starts[axis] + (ranges.contains(axis) ? cuts.get(axis).step() * point[ranges.indexOf(axis)] : 0));
    }

    private Node put(long row) {
        int count = first().data().length;
        int length = operands.get(1).data().length;
        int[] positions = IntStream.range(0, count)
                .map(i -> i / length == row ? count + i % length : i)
                .toArray();
        return Primitives.pick(Primitives.join(operands), positions, shape);
    }
}
