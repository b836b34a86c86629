package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import com.google.common.primitives.Longs;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.runtime.Array;
import org.mg.runtime.Buffer;

/** A shape, and a view of dense, row-major doubles or floats. It shares their memory, and is equal only to itself. */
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
     * A view of an array, in f32.
     *
     * @throws IllegalArgumentException unless the values fill the shape exactly
     */
    public static Tensor of(float[] values, long... shape) {
        return of(MemorySegment.ofArray(values), Precision.F32, shape);
    }

    /**
     * A view of memory, whose doubles are in the machine's byte order.
     *
     * @throws IllegalArgumentException unless the values fill the shape exactly, and are aligned to 8 bytes
     */
    public static Tensor of(MemorySegment values, long... shape) {
        return of(values, Precision.F64, shape);
    }

    /**
     * A view of memory, whose doubles or floats are in the machine's byte order.
     *
     * @throws IllegalArgumentException unless the values fill the shape exactly, and are aligned to their size
     */
    public static Tensor of(MemorySegment values, Precision precision, long... shape) {
        int bytes = precision.element().bytes();
        long[] sizes = shape.clone();
        if (sizes.length > Shape.MAX_RANK || Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw new IllegalArgumentException(
                    type(sizes) + " is no shape: that has at most " + Shape.MAX_RANK + " sizes, and none is negative");
        }
        if (values.byteSize() % bytes != 0 || values.byteSize() / bytes != Array.count(sizes)) {
            throw new IllegalArgumentException(type(sizes) + " has " + Array.count(sizes) + " elements, but "
                    + (values.byteSize() % bytes == 0
                            ? values.byteSize() / bytes + " values"
                            : values.byteSize() + " bytes")
                    + " were given");
        }
        checkArgument(values.maxByteAlignment() >= bytes, "a tensor's memory must be aligned to %s bytes", bytes);
        return new Tensor(new Buffer(sizes, values, precision.element()));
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
        return Buffer.get(data(), buffer.element(), position);
    }

    public Precision precision() {
        return Precision.of(buffer.element());
    }

    /** A copy of the values, in any precision. */
    public double[] toArray() {
        return buffer.as(ElementType.F64).data().toArray(JAVA_DOUBLE);
    }

    /** A copy of the values, which are rounded if they are doubles. */
    public float[] toFloatArray() {
        return buffer.as(ElementType.F32).data().toArray(JAVA_FLOAT);
    }

    /** The same in an array of its own. */
    Tensor copy() {
        return precision() == Precision.F32 ? of(toFloatArray(), shape()) : of(toArray(), shape());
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
