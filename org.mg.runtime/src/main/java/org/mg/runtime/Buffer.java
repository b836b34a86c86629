package org.mg.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.mg.dsl.shape.ElementType;

/** A dense, row-major tensor in memory of any kind. Nobody changes its shape. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Buffer(long[] shape, MemorySegment data, ElementType element) {
    /** This, or a copy in an array of the other type. */
    public Buffer as(ElementType other) {
        if (other == element) {
            return this;
        }
        int count = Math.toIntExact(Array.count(shape));
        MemorySegment copy = other == ElementType.F32
                ? MemorySegment.ofArray(new float[count])
                : MemorySegment.ofArray(new double[count]);
        for (int i = 0; i < count; i++) {
            set(copy, other, i, get(data, element, i));
        }
        return new Buffer(shape, copy, other);
    }

    public static double get(MemorySegment data, ElementType element, long index) {
        return element == ElementType.F32
                ? data.getAtIndex(ValueLayout.JAVA_FLOAT, index)
                : data.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
    }

    public static void set(MemorySegment data, ElementType element, long index, double value) {
        if (element == ElementType.F32) {
            data.setAtIndex(ValueLayout.JAVA_FLOAT, index, (float) value);
        } else {
            data.setAtIndex(ValueLayout.JAVA_DOUBLE, index, value);
        }
    }
}
