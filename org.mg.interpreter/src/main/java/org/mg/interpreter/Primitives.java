package org.mg.interpreter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/** The few operations that move and sum elements. Each one's derivative is another of them. */
final class Primitives {
    private Primitives() {}

    static Node tabulate(long[] shape, IntToDoubleFunction value) {
        return Node.of(
                shape,
                IntStream.range(0, Points.count(shape)).mapToDouble(value).toArray(),
                List.of());
    }

    /** Element i is the source's element at {@code positions[i]}. */
    static Node pick(Node source, int[] positions, long[] shape) {
        double[] data = Arrays.stream(positions)
                .mapToDouble(position -> source.data()[position])
                .toArray();
        return Node.of(
                shape,
                data,
                List.of(new Node.Edge(source, (g, _, method) -> sumInto(g, positions, source.shape(), method))));
    }

    static Node row(Node source, int index) {
        long[] shape = Arrays.copyOfRange(source.shape(), 1, source.shape().length);
        int length = Points.count(shape);
        return pick(
                source, IntStream.range(index * length, (index + 1) * length).toArray(), shape);
    }

    /** Zeros, with the source's element i added at {@code positions[i]}. */
    static Node sumInto(Node source, int[] positions, long[] shape, Sums.Method method) {
        Sums sums = new Sums(shape, 0, method);
        for (int i = 0; i < positions.length; i++) {
            sums.add(positions[i], source.data()[i]);
        }
        return Node.of(
                shape, sums.totals(), List.of(new Node.Edge(source, (g, _, _) -> pick(g, positions, source.shape()))));
    }

    static Node reshape(Node source, long[] shape) {
        return Node.of(shape, source.data(), List.of(new Node.Edge(source, (g, _, _) -> reshape(g, source.shape()))));
    }

    static Node stretch(Node source, long[] shape) {
        return Arrays.equals(source.shape(), shape)
                ? source
                : pick(source, Points.stretched(source.shape(), shape), shape);
    }

    /** All the parts' elements in a row. */
    static Node join(List<Node> parts) {
        double[] data = parts.stream()
                .flatMapToDouble(part -> Arrays.stream(part.data()))
                .toArray();
        List<Node.Edge> edges = new ArrayList<>();
        int start = 0;
        for (Node part : parts) {
            int from = start;
            edges.add(new Node.Edge(
                    part,
                    (g, _, _) -> pick(
                            g, IntStream.range(from, from + part.data().length).toArray(), part.shape())));
            start += part.data().length;
        }
        return Node.of(new long[] {data.length}, data, edges);
    }

    /** The greatest or least of the elements that go to each position. Ties share the derivative. */
    static Node extreme(Reduction reduction, Node source, int[] positions, long[] shape) {
        double[] data = tabulate(shape, _ -> reduction.ofNothing()).data();
        for (int i = 0; i < positions.length; i++) {
            data[positions[i]] = reduction.combiner().apply(data[positions[i]], source.data()[i]);
        }
        return Node.of(shape, data, List.of(new Node.Edge(source, (g, _, method) -> {
            Node wins = tabulate(
                    source.shape(),
                    i -> source.data()[i] == data[positions[i]] || Double.isNaN(source.data()[i]) ? 1 : 0);
            Node share = Scalars.apply(ScalarFunction.DIV, g, sumInto(wins, positions, shape, method));
            return Scalars.apply(ScalarFunction.STRONG_MUL, pick(share, positions, source.shape()), wins);
        })));
    }

    /**
     * How a sum of products is computed.
     *
     * @param start what the result's elements start from
     */
    record Arithmetic(double start, ScalarFunction times, Sums.Method sums) {}

    /** At each point of {@code space}, adds the factors' product to the result. Each tensor's axes are axes of the space. */
    static Node einsum(
            long[] space, List<Node> factors, List<List<Integer>> inputs, List<Integer> output, Arithmetic arithmetic) {
        long[] shape = output.stream().mapToLong(axis -> space[axis]).toArray();
        Sums sums = new Sums(shape, arithmetic.start, arithmetic.sums);
        ElementType precision = Rounding.precision();
        Points.forEach(space, point -> {
            double product = 1;
            for (int i = 0; i < factors.size(); i++) {
                List<Integer> axes = inputs.get(i);
                Node factor = factors.get(i);
                double element = factor.data()[Points.position(factor.shape(), axis -> point[axes.get(axis)])];
                product = arithmetic.times.apply(precision, product, element);
            }
            sums.add(Points.position(shape, axis -> point[output.get(axis)]), product);
        });
        return Node.of(
                shape,
                sums.totals(),
                IntStream.range(0, factors.size())
                        .mapToObj(i -> new Node.Edge(
                                factors.get(i),
                                (g, _, method) -> einsum(
                                        space,
                                        Each.with(factors, i, g),
                                        Each.with(inputs, i, output),
                                        inputs.get(i),
                                        new Arithmetic(0, ScalarFunction.STRONG_MUL, method))))
                        .toList());
    }
}
