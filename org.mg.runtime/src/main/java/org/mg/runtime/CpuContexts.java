package org.mg.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.function.LongToIntFunction;
import org.mg.runtime.library.NativeLibrary;

/** A context for each call, so that calls can run side by side. */
final class CpuContexts implements Contexts {
    private final Arena memory = Arena.ofShared();
    private final NativeLibrary library;
    private final long directory;
    private final int threads;
    private final MemorySegment open;
    private final MemorySegment close;

    CpuContexts(NativeLibrary library, Path directory, int threads) {
        this.threads = threads;
        this.library = library;
        this.directory =
                memory.allocateFrom(directory.toAbsolutePath().toString()).address();
        this.open = library.find("mgrt_open");
        this.close = library.find("mgrt_close");
    }

    /** Without a writer, a def's prints go to the process's standard output. */
    long acquire() {
        long context = NativeLibrary.call(open, threads, PrintFormat.PRETTY.code(), 0, directory);
        if (context == 0) {
            throw new RunFailure("mg.alloc: not enough memory");
        }
        return context;
    }

    void release(long context) {
        NativeLibrary.call(close, context);
    }

    String error(long context) {
        return NativeLibrary.string(library.call("mgrt_error", context));
    }

    @Override
    public void run(LongToIntFunction call) {
        long context = acquire();
        try {
            if (call.applyAsInt(context) != 0) {
                throw new RunFailure(error(context));
            }
        } finally {
            release(context);
        }
    }

    @Override
    public boolean callsBack() {
        return false;
    }

    @Override
    public void close() {
        memory.close();
    }
}
