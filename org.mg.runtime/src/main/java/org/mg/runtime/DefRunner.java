package org.mg.runtime;

import static com.google.common.base.Preconditions.checkState;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.mg.codegen.backend.host.CallerEntries;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.library.NativeLibrary;

/** Calls the {@link CallerEntries} of a library, from any thread. It owns the library and the device. */
public final class DefRunner implements AutoCloseable {
    private final NativeLibrary library;
    private final ElementType precision;
    private final Contexts contexts;
    private final MemorySegment free;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private boolean closed;

    /** Relative data paths start from the {@code directory}. With 0 {@code threads}, the runtime chooses. */
    public DefRunner(
            NativeLibrary library, ElementType precision, Path directory, int threads, Optional<GpuDevice> device) {
        this.precision = precision;
        this.library = library;
        this.free = MemorySegment.ofAddress(library.call("mgrt_deallocator"));
        CpuContexts onHost = new CpuContexts(library, directory, threads);
        this.contexts = device.isPresent() ? new DeviceContext(library, onHost, device.get()) : onHost;
    }

    /** A def's function, by its place among the exports. */
    public MemorySegment find(int def) {
        return library.find(CallerEntries.function(def));
    }

    /** An argument of another precision is converted. The results' memory is freed with the {@code owner}. */
    public List<Buffer> call(MemorySegment function, List<Buffer> arguments, int results, Arena owner) {
        Lock held = contexts.callsBack() ? lock.writeLock() : lock.readLock();
        held.lock();
        try (Arena memory = Arena.ofConfined()) {
            checkState(!closed, "the library is closed");
            NativeCall call = new NativeCall(
                    memory, Each.map(arguments, argument -> argument.as(precision)), results, !contexts.callsBack());
            contexts.run(context -> call.make(function, context));
            return call.results(precision, owner, free);
        } finally {
            held.unlock();
        }
    }

    /** Waits for the calls that are running. */
    @Override
    public void close() {
        lock.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                try (library) {
                    contexts.close();
                }
            }
        } finally {
            lock.writeLock().unlock();
        }
    }
}
