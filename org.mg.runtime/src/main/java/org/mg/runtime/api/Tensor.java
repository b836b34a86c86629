package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import com.google.common.primitives.Longs;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.mg.dsl.shape.Shape;
import org.mg.runtime.Array;
import org.mg.runtime.Buffer;

/** A shape, and a view of dense, row-major doubles. It shares their memory, and is equal only to itself. */
public final class Tensor implements Value {
    private final Buffer buffer;

    Tensor(Buffer buffer) {
        this.buffer = buffer;
    }

    /** A number, for a parameter of type {@code tensor[]}. */
    public static Tensor of(double number) {
        return of(new double[] {number});
    }

    /**
     * A view of an array.
     *
     * @throws IllegalArgumentException unless the values fill the shape exactly
     */
    public static Tensor of(double[] values, long... shape) {
        return of(MemorySegment.ofArray(values), shape);
    }

    /**
     * A view of memory, whose doubles are in the machine's byte order.
     *
     * @throws IllegalArgumentException unless the values fill the shape exactly, and are aligned to 8 bytes
     */
    public static Tensor of(MemorySegment values, long... shape) {
        long[] sizes = shape.clone();
        if (sizes.length > Shape.MAX_RANK || Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw new IllegalArgumentException(
                    type(sizes) + " is no shape: that has at most " + Shape.MAX_RANK + " sizes, and none is negative");
        }
        if (values.byteSize() % Double.BYTES != 0 || values.byteSize() / Double.BYTES != Array.count(sizes)) {
            throw new IllegalArgumentException(type(sizes) + " has " + Array.count(sizes) + " elements, but "
                    + (values.byteSize() % Double.BYTES == 0
                            ? values.byteSize() / Double.BYTES + " values"
                            : values.byteSize() + " bytes")
                    + " were given");
        }
        checkArgument(values.maxByteAlignment() >= Double.BYTES, "a tensor's memory must be aligned to 8 bytes");
        return new Tensor(new Buffer(sizes, values));
    }

    /** A copy of the sizes; a number has none. */
    public long[] shape() {
        return buffer.shape().clone();
    }

    /** The memory itself. If that is an array, {@link MemorySegment#heapBase()} gives it. */
    public MemorySegment data() {
        return buffer.data();
    }

    /**
     * One element, by an index for each axis.
     *
     * @throws IndexOutOfBoundsException if there is no such element
     */
    public double get(long... index) {
        long[] shape = buffer.shape();
        if (index.length != shape.length) {
            throw new IndexOutOfBoundsException(this + " has no element " + Arrays.toString(index));
        }
        long position = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            position = position * shape[axis] + Objects.checkIndex(index[axis], shape[axis]);
        }
        return data().getAtIndex(JAVA_DOUBLE, position);
    }

    /** A copy of the values. */
    public double[] toArray() {
        return data().toArray(JAVA_DOUBLE);
    }

    Buffer buffer() {
        return buffer;
    }

    /** The type, such as {@code tensor[2x3]}. */
    @Override
    public String toString() {
        return type(buffer.shape());
    }

    private static String type(long[] shape) {
        return "tensor[" + Longs.join("x", shape) + "]";
    }
}
