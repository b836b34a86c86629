package org.mg.tests.gpu;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** A matrix in a buffer of its own, which may have gaps. */
final class Matrix {
    /** What the gaps hold. It shows in a result if they are read, and its absence shows if they are written. */
    private static final double GAP = 1e100;

    final int rows;
    final int columns;
    final int offset;
    final int rowStride;
    final int columnStride;
    final double[] buffer;

    private Matrix(int rows, int columns, int offset, int rowStride, int columnStride) {
        this.rows = rows;
        this.columns = columns;
        this.offset = offset;
        this.rowStride = rowStride;
        this.columnStride = columnStride;
        this.buffer = new double[offset + rows * rowStride + columns * columnStride];
        Arrays.fill(buffer, GAP);
        Random random = new Random(31L * rows + columns + offset);
        places().forEach(place -> buffer[place] = random.nextInt(-16, 16) / 8.0);
    }

    static Matrix dense(int rows, int columns) {
        return new Matrix(rows, columns, 0, columns, 1);
    }

    /** Every other element of a part of a larger matrix. */
    static Matrix sparse(int rows, int columns) {
        return new Matrix(rows, columns, 5, 2 * columns + 3, 2);
    }

    static Matrix columnMajor(int rows, int columns) {
        return new Matrix(rows, columns, 1, 1, rows + 1);
    }

    private IntStream places() {
        return IntStream.range(0, rows * columns)
                .map(i -> offset + i / columns * rowStride + i % columns * columnStride);
    }

    /** In row-major order. */
    double[] elements() {
        return places().mapToDouble(place -> buffer[place]).toArray();
    }

    boolean gapsAreIntact() {
        return Arrays.stream(buffer).filter(value -> value == GAP).count() == buffer.length - (long) rows * columns;
    }

    /** As an expression of the language. */
    String literal() {
        String elements = Arrays.stream(elements()).mapToObj(Double::toString).collect(joining(", "));
        return "reshape([%s], %s, %s)".formatted(elements, rows, columns);
    }
}
