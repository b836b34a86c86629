package org.mg.runtime;

import java.util.function.LongToIntFunction;

/** Where the calls of a library's defs get their context of the C runtime. */
sealed interface Contexts extends AutoCloseable permits CpuContexts, DeviceContext {
    /** Makes a call that takes a context and gives a status, and throws its failure. */
    void run(LongToIntFunction call);

    /** Whether the native code calls a device in Java, which serves one thread at a time. */
    boolean callsBack();

    @Override
    void close();
}
