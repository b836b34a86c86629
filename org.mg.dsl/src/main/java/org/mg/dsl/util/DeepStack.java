package org.mg.dsl.util;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs recursive work on a stack deep enough for the deepest input that the limits allow. */
public final class DeepStack {
    /** Address space only: pages are used as they are reached. */
    private static final long STACK_BYTES = 1L << 30;

    private static final class Worker extends Thread {
        Worker(Runnable work) {
            super(null, work, "mg-deep-stack", STACK_BYTES);
            setDaemon(true);
        }
    }

    private DeepStack() {}

    public static Thread newThread(Runnable work) {
        return new Worker(work);
    }

    public static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof Worker) {
            return work.get();
        }
        return await(CompletableFuture.supplyAsync(work, task -> newThread(task).start()));
    }

    /** The result, or whatever the work threw. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }
}
