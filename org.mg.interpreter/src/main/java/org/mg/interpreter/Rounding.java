package org.mg.interpreter;

import java.util.Arrays;
import java.util.function.Supplier;
import org.mg.dsl.shape.ElementType;
import org.mg.runtime.Array;

/**
 * The precision to which each result is rounded. An f64 has over twice the digits of an f32, so a sum, a product, a quotient
 * or a root that is rounded twice is the same as one that is computed in f32.
 */
final class Rounding {
    private static final ThreadLocal<ElementType> PRECISION = ThreadLocal.withInitial(() -> ElementType.F64);

    private Rounding() {}

    static ElementType precision() {
        return PRECISION.get();
    }

    static <T> T to(ElementType precision, Supplier<T> work) {
        ElementType outer = precision();
        PRECISION.set(precision);
        try {
            return work.get();
        } finally {
            PRECISION.set(outer);
        }
    }

    static Array of(long[] shape, double[] data) {
        ElementType precision = precision();
        return new Array(
                shape,
                precision == ElementType.F64
                        ? data
                        : Arrays.stream(data).map(precision::round).toArray(),
                precision);
    }
}
