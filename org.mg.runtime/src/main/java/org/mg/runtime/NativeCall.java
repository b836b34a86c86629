package org.mg.runtime;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.mg.codegen.backend.host.CallerEntries.MAX_DATA_PARAMETERS;
import static org.mg.codegen.backend.host.CallerEntries.TENSOR_WORDS;

import com.google.common.base.Throwables;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.mg.dsl.shape.ElementType;
import org.mg.runtime.library.NativeLibrary;

/**
 * One call of a compiled def, through its {@link org.mg.codegen.backend.host.CallerEntries} function. It lays the
 * arguments and results out as C structs.
 */
final class NativeCall {
    private static final long TENSOR_BYTES = (long) TENSOR_WORDS * Long.BYTES;
    private static final long RANK = Long.BYTES;
    private static final long SHAPE = 2L * Long.BYTES;

    /**
     * Java arrays are passed without a copy, in a critical downcall: the garbage collector waits until that returns.
     */
    private record Signature(int dataParameters, boolean takesArrays) {
        MethodHandle link() {
            FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG)
                    .appendArgumentLayouts(
                            Collections.nCopies(dataParameters, ADDRESS).toArray(MemoryLayout[]::new));
            Linker linker = Linker.nativeLinker();
            return (takesArrays
                            ? linker.downcallHandle(type, Linker.Option.critical(true))
                            : linker.downcallHandle(type))
                    .asSpreader(MemorySegment[].class, dataParameters);
        }
    }

    private static final Map<Signature, MethodHandle> HANDLES = new ConcurrentHashMap<>();

    private final MemorySegment tensors;
    private final MemorySegment[] data;
    private final MethodHandle handle;
    private final int firstResult;
    private final int count;

    /**
     * {@code readsArrays} is false if the def calls back into Java, which a critical downcall may not do. Arrays are
     * then copied.
     */
    NativeCall(Arena memory, List<Buffer> arguments, int results, boolean readsArrays) {
        firstResult = arguments.size();
        count = firstResult + results;
        tensors = memory.allocate(count * TENSOR_BYTES, Long.BYTES);
        data = new MemorySegment[Math.min(arguments.size(), MAX_DATA_PARAMETERS)];
        boolean takesArrays = false;
        for (int i = 0; i < arguments.size(); i++) {
            long[] shape = arguments.get(i).shape();
            MemorySegment values = arguments.get(i).data();
            MemorySegment tensor = tensor(i);
            tensor.set(JAVA_LONG, RANK, shape.length);
            MemorySegment.copy(shape, 0, tensor, JAVA_LONG, SHAPE, shape.length);
            if (i < data.length) {
                data[i] = values.isNative() || readsArrays ? values : copy(values, memory);
                takesArrays |= !data[i].isNative();
            } else {
                // Only a segment that is passed as a parameter is kept alive during the call, so copy the others.
                tensor.set(ADDRESS, 0, copy(values, memory));
            }
        }
        handle = HANDLES.computeIfAbsent(new Signature(data.length, takesArrays), Signature::link);
    }

    private MemorySegment tensor(int index) {
        return tensors.asSlice(index * TENSOR_BYTES, TENSOR_BYTES);
    }

    private static MemorySegment copy(MemorySegment values, Arena memory) {
        return memory.allocate(values.byteSize(), Double.BYTES).copyFrom(values);
    }

    /** Makes the call, and returns its status. */
    int make(MemorySegment function, long context) {
        try {
            return (int) handle.invokeExact(function, context, tensors.address(), data);
        } catch (Throwable e) {
            // An argument's arena is closed, or is another thread's.
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException("cannot call a def", e);
        }
    }

    /** The results, whose memory is freed when the {@code owner} closes, or at once if it is closed already. */
    List<Buffer> results(ElementType element, Arena owner, MemorySegment free) {
        List<Buffer> results = new ArrayList<>();
        try {
            for (int i = firstResult; i < count; i++) {
                MemorySegment tensor = tensor(i);
                long[] shape = tensor.asSlice(SHAPE, tensor.get(JAVA_LONG, RANK) * Long.BYTES)
                        .toArray(JAVA_LONG);
                MemorySegment values = tensor.get(ADDRESS, 0)
                        .reinterpret(
                                Array.count(shape) * element.bytes(),
                                owner,
                                unused -> NativeLibrary.call(free, unused.address()));
                results.add(new Buffer(shape, values, element));
            }
            return results;
        } finally {
            for (int i = firstResult + results.size(); i < count; i++) {
                NativeLibrary.call(free, tensor(i).get(JAVA_LONG, 0));
            }
        }
    }
}
