package org.mg.dsl.util;

import java.io.IOException;
import java.util.concurrent.Semaphore;

/** While one is open, Ctrl-C and SIGTERM wait: the JVM does not end before it is closed. */
final class ExitDelay implements AutoCloseable {
    private final Semaphore closed = new Semaphore(0);
    private final Thread hook = new Thread(closed::acquireUninterruptibly);

    ExitDelay() throws IOException {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException e) {
            throw new IOException("the process is ending", e);
        }
    }

    @Override
    public void close() {
        closed.release();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The hook is running, and now ends.
        }
    }
}
