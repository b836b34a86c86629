package org.mg.runtime;

import com.google.common.math.LongMath;
import java.util.Arrays;

/** A dense, row-major tensor on the Java heap. Nobody changes its arrays. */
@SuppressWarnings("ArrayRecordComponent") // Large, and never compared.
public record Array(long[] shape, double[] data) {
    public static long count(long[] shape) {
        return Arrays.stream(shape).reduce(1, LongMath::saturatedMultiply);
    }
}
