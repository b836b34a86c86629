package org.mg.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.library.NativeLibrary;

/**
 * Lets compiled host code use a {@link GpuDevice}. It makes the table of function pointers, an {@code mgrt_driver},
 * through which the C runtime allocates, copies and launches.
 */
final class DeviceDriver {
    private static final int OK = 0;
    private static final int FAILED = 1;
    private static final int NO_MEMORY = 3;

    /**
     * All the callbacks share one signature, since linking each takes time. Each ignores the arguments that it does not
     * need.
     */
    private static final FunctionDescriptor SIGNATURE =
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

    /** In the order of the struct's members. */
    enum Function {
        ALLOCATE,
        FREE,
        COPY,
        LOAD,
        FIND,
        LAUNCH,
        SYNCHRONIZE
    }

    private final GpuDevice device;
    private final List<GpuDevice.LoadedModule> modules = new ArrayList<>();
    private final List<GpuDevice.Kernel> kernels = new ArrayList<>();

    /** The first failure. The program stops after it, so later ones are only its consequences. */
    private @Nullable Throwable failure;

    /** Why the latest call that needed memory found no room, if it did not. */
    private @Nullable DeviceException shortage;

    DeviceDriver(GpuDevice device) {
        this.device = device;
    }

    /** Allocates the {@code mgrt_driver}, and returns its address. */
    long allocateIn(Arena arena) {
        MethodHandle call;
        try {
            call = MethodHandles.lookup()
                    .bind(this, "call", SIGNATURE.toMethodType().insertParameterTypes(0, Function.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the driver's entry is missing", e);
        }
        LongStream.Builder members = LongStream.builder();
        for (Function function : Function.values()) {
            members.add(Linker.nativeLinker()
                    .upcallStub(call.bindTo(function), SIGNATURE, arena)
                    .address());
        }
        members.add(device.checksMemory() ? 0 : 1);
        return arena.allocateFrom(JAVA_LONG, members.build().toArray()).address();
    }

    /** Why a program has failed, given what the C runtime knows of that. */
    RuntimeException explain(String message) {
        return switch (failure) {
            case null -> new RunFailure(shortage == null ? message : message + "\n  " + shortage.getMessage());
            case Error error -> throw error;
            default -> (RuntimeException) failure;
        };
    }

    /** For a new context, once the one that failed has been detached. The module stays loaded. */
    void reset() {
        kernels.clear();
        failure = null;
        shortage = null;
    }

    /** Called from C, where an exception would end the process. */
    int call(Function function, long a, long b, long c, long d) {
        try {
            return switch (function) {
                case ALLOCATE -> needingMemory(() -> answer(a, device.allocate(b)));
                case FREE -> done(() -> device.free(a));
                case COPY -> done(() -> copy(a, b, c, d));
                case LOAD -> needingMemory(() -> modules.add(device.load(NativeLibrary.string(a))));
                case FIND -> needingMemory(() -> find(a, NativeLibrary.string(b)));
                case LAUNCH -> needingMemory(() -> launch(kernels.get((int) a - 1), b, c));
                case SYNCHRONIZE -> done(device::synchronize);
            };
        } catch (RuntimeException | Error e) {
            failure = failure == null ? e : failure;
            return FAILED;
        }
    }

    private static int done(Runnable call) {
        call.run();
        return OK;
    }

    private int needingMemory(Runnable call) {
        try {
            shortage = null;
            return done(call);
        } catch (DeviceException e) {
            if (e.kind() != DeviceException.Kind.OUT_OF_MEMORY) {
                throw e;
            }
            shortage = e;
            return NO_MEMORY;
        }
    }

    private void copy(long to, long from, long bytes, long direction) {
        switch ((int) direction) {
            case 0 -> device.copyToDevice(to, memory(from, bytes));
            case 1 -> device.copyFromDevice(memory(to, bytes), from);
            default -> device.copyWithinDevice(to, from, bytes);
        }
    }

    /** A kernel's handle counts from 1, since null stands for none. */
    private void find(long result, String name) {
        kernels.add(modules.getLast().kernel(name));
        answer(result, kernels.size());
    }

    private static void launch(GpuDevice.Kernel kernel, long extents, long parameters) {
        long[] sizes = memory(extents, 6L * Long.BYTES).toArray(JAVA_LONG);
        kernel.launch(extents(sizes, 0), extents(sizes, 3), MemorySegment.ofAddress(parameters));
    }

    private static Dim3 extents(long[] sizes, int x) {
        return new Dim3(Math.toIntExact(sizes[x]), Math.toIntExact(sizes[x + 1]), Math.toIntExact(sizes[x + 2]));
    }

    private static void answer(long address, long value) {
        memory(address, Long.BYTES).set(JAVA_LONG, 0, value);
    }

    private static MemorySegment memory(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
