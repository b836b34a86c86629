package org.mg.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.mg.codegen.backend.host.CallerEntries.TENSOR_WORDS;

import com.google.common.primitives.ImmutableDoubleArray;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import org.mg.codegen.backend.host.CNames;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;
import org.mg.runtime.library.NativeLibrary;

/** Times a def of a library through its C function, on arguments of random numbers from 0 to 1. */
public record DefTimer(NativeLibrary library, CNames names, Signature def, ElementType element) {
    /** The JVM cannot pass more arguments and results. */
    public static final int MAX_TENSORS = 125;

    private static final int MIN_CALLS = 3;

    /**
     * The outcome.
     *
     * @param seconds of each call, in ascending order
     * @param bytes of the arguments and the results
     */
    public record Timing(ImmutableDoubleArray seconds, double bytes) {}

    public Timing time(List<Shape> arguments, Duration duration) {
        try (Arena memory = Arena.ofConfined()) {
            List<MemorySegment> inputs = Each.map(arguments, shape -> argument(memory, shape));
            List<MemorySegment> results = Each.map(def.outputs(), _ -> memory.allocate(JAVA_LONG, TENSOR_WORDS));
            List<MemorySegment> tensors = Each.concat(inputs, results);
            LongSupplier function = library.bind(
                    names.function(def.name()),
                    tensors.stream().mapToLong(MemorySegment::address).toArray());
            call(function, results);
            DoubleStream.Builder seconds = DoubleStream.builder();
            long end = System.nanoTime() + duration.toNanos();
            for (int calls = 0; calls < MIN_CALLS || System.nanoTime() < end; calls++) {
                seconds.add(call(function, results));
            }
            return new Timing(
                    ImmutableDoubleArray.copyOf(seconds.build().sorted()),
                    tensors.stream().mapToDouble(DefTimer::elements).sum() * element.bytes());
        }
    }

    private double call(LongSupplier function, List<MemorySegment> results) {
        long start = System.nanoTime();
        int status = (int) function.getAsLong();
        long nanoseconds = System.nanoTime() - start;
        if (status != 0) {
            throw new RunFailure(NativeLibrary.string(library.call(names.error())));
        }
        for (MemorySegment result : results) {
            NativeLibrary.free(result.get(JAVA_LONG, 0));
            result.set(JAVA_LONG, 0, 0);
        }
        return (double) nanoseconds / 1e9;
    }

    private MemorySegment argument(Arena memory, Shape shape) {
        long count = (long) shape.staticCount();
        MemorySegment data;
        try {
            data = memory.allocate(count * element.bytes(), 64);
        } catch (OutOfMemoryError | IllegalArgumentException _) {
            throw new RunFailure("mg.alloc: not enough memory for an argument of shape " + shape);
        }
        SplittableRandom random = new SplittableRandom(count);
        for (long i = 0; i < count; i++) {
            Buffer.set(data, element, i, random.nextDouble());
        }
        MemorySegment tensor = memory.allocate(JAVA_LONG, TENSOR_WORDS);
        tensor.setAtIndex(JAVA_LONG, 0, data.address());
        tensor.setAtIndex(JAVA_LONG, 1, shape.rank());
        shape.axes()
                .forEach(axis ->
                        tensor.setAtIndex(JAVA_LONG, 2L + axis, shape.dim(axis).value()));
        return tensor;
    }

    private static double elements(MemorySegment tensor) {
        long[] words = tensor.toArray(JAVA_LONG);
        return Arrays.stream(words, 2, 2 + (int) words[1]).asDoubleStream().reduce(1, (a, b) -> a * b);
    }
}
