package org.mg.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.mg.dsl.shape.ElementType;

/** A dense, row-major tensor in memory of any kind. Nobody changes its shape. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Buffer(long[] shape, MemorySegment data) {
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
