package org.mg.runtime;

import com.google.common.math.LongMath;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.mg.dsl.shape.ElementType;

/** A dense, row-major tensor on the Java heap. Nobody changes its arrays. */
@SuppressWarnings("ArrayRecordComponent") // Large, and never compared.
public record Array(long[] shape, double[] data, ElementType element) {
    public Array(long[] shape, double[] data) {
        this(shape, data, ElementType.F64);
    }

    /** A copy of the elements, as their type lays them out. */
    MemorySegment copyTo(Arena memory) {
        MemorySegment copy = memory.allocate((long) data.length * element.bytes(), element.bytes());
        for (int i = 0; i < data.length; i++) {
            Buffer.set(copy, element, i, data[i]);
        }
        return copy;
    }

    public static long count(long[] shape) {
        return Arrays.stream(shape).reduce(1, LongMath::saturatedMultiply);
    }
}
