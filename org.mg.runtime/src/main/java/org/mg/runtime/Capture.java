package org.mg.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import org.mg.dsl.shape.ElementType;

/**
 * A tensor of a running program, as a debugger holds it. It is read where it lies, and copied only when the program is
 * about to free or overwrite that memory. Any thread may read it inside {@link #read}.
 */
public final class Capture {
    private final long[] shape;
    private final ElementType element;
    private MemorySegment data;
    private boolean isWanted = true;

    Capture(long[] shape, ElementType element, MemorySegment data) {
        this.shape = shape;
        this.element = element;
        this.data = data;
    }

    public static Capture of(Array array) {
        return new Capture(array.shape(), ElementType.F64, MemorySegment.ofArray(array.data()));
    }

    public long[] shape() {
        return shape.clone();
    }

    /** The elements are by row-major position, and last only as long as the call. */
    public synchronized <T> T read(Function<LongToDoubleFunction, T> reader) {
        MemorySegment elements = data;
        return reader.apply(index -> Buffer.get(elements, element, index));
    }

    public synchronized double get(long index) {
        return Buffer.get(data, element, index);
    }

    /** It will not be read again, so it need never be copied. */
    public synchronized void discard() {
        isWanted = false;
    }

    synchronized boolean isWanted() {
        return isWanted;
    }

    /** Leaves the program's memory. */
    synchronized void detach() {
        MemorySegment borrowed = data;
        // First, so that nothing points into the program's memory if Java's runs out.
        data = MemorySegment.NULL;
        if (isWanted) {
            long[] copy = new long[Math.toIntExact(Math.ceilDiv(borrowed.byteSize(), Long.BYTES))];
            data = MemorySegment.ofArray(copy).copyFrom(borrowed);
        }
    }

    synchronized MemorySegment copyTo(Arena memory) {
        return memory.allocate(data.byteSize(), Long.BYTES).copyFrom(data);
    }
}
