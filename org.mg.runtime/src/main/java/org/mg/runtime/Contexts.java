package org.mg.runtime;

import java.util.function.LongToIntFunction;

/** Supplies each call of a def with an {@code mgrt_context}, the C runtime's state for one run. */
sealed interface Contexts extends AutoCloseable permits CpuContexts, DeviceContext {
    /** Makes a call that takes a context and gives a status, and throws its failure. */
    void run(LongToIntFunction call);

    /** Whether the native code calls a device in Java, which serves one thread at a time. */
    boolean callsBack();

    @Override
    void close();
}
