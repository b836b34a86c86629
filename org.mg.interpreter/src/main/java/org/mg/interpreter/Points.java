package org.mg.interpreter;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import org.mg.runtime.Array;

/** Converts between a <em>point</em>, such as [1, 2], and its <em>position</em> in a tensor's row-major data. */
final class Points {
    /** A tensor that the Java heap cannot hold. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private Points() {}

    static int count(long[] shape) {
        long count = Array.count(shape);
        if (count >= Integer.MAX_VALUE) {
            throw new TooLarge();
        }
        return (int) count;
    }

    /** Visits the points in row-major order. The visitor must not keep the array. */
    static void forEach(long[] shape, Consumer<long[]> visitor) {
        long[] point = new long[shape.length];
        for (long left = Array.count(shape); left > 0; left--) {
            visitor.accept(point);
            for (int axis = shape.length - 1; axis >= 0 && ++point[axis] == shape[axis]; axis--) {
                point[axis] = 0;
            }
        }
    }

    static int[] map(long[] shape, ToIntFunction<long[]> position) {
        int[] positions = new int[count(shape)];
        int[] next = {0};
        forEach(shape, point -> positions[next[0]++] = position.applyAsInt(point));
        return positions;
    }

    static int position(long[] shape, IntToLongFunction coordinate) {
        long position = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            position = position * shape[axis] + Objects.checkIndex(coordinate.applyAsLong(axis), shape[axis]);
        }
        return (int) position;
    }

    /** Broadcasting: for each element of shape {@code to}, its position in a tensor of shape {@code from}. */
    static int[] stretched(long[] from, long[] to) {
        return map(to, point -> position(from, axis -> from[axis] == 1 ? 0 : point[axis]));
    }
}
