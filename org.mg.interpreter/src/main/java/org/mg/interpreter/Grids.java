package org.mg.interpreter;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Matrices as arrays of rows, which is what the textbook algorithms change in place. */
final class Grids {
    interface Element {
        double at(int row, int column);
    }

    private Grids() {}

    static double[][] tabulate(int rows, int columns, Element element) {
        return IntStream.range(0, rows)
                .mapToObj(i -> IntStream.range(0, columns)
                        .mapToDouble(j -> element.at(i, j))
                        .toArray())
                .toArray(double[][]::new);
    }

    static double[][] of(Node matrix) {
        int columns = (int) matrix.shape()[1];
        return tabulate((int) matrix.shape()[0], columns, (i, j) -> matrix.data()[i * columns + j]);
    }

    static double[][] identity(int size) {
        return tabulate(size, size, (i, j) -> i == j ? 1 : 0);
    }

    static Node node(long rows, long columns, Element element) {
        return Primitives.tabulate(
                new long[] {rows, columns}, i -> element.at((int) (i / columns), (int) (i % columns)));
    }

    static Node vector(double[] values) {
        return Node.of(new long[] {values.length}, values, List.of());
    }

    static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    static double length(double[] vector) {
        return Arrays.stream(vector).reduce(0, Math::hypot);
    }

    /** {@code target += factor * source} */
    static void add(double[] target, double factor, double[] source) {
        Arrays.setAll(target, i -> target[i] + factor * source[i]);
    }

    static void divide(double[] target, double divisor) {
        Arrays.setAll(target, i -> target[i] / divisor);
    }
}
