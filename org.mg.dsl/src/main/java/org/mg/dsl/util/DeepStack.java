package org.mg.dsl.util;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs recursive work on a stack deep enough for the deepest input that the limits allow. */
public final class DeepStack {
    /** The language server has up to 16 such threads, so their stacks take at most a quarter of a limit. */
    private static final int STACKS_IN_LIMIT = 64;

    /** Address space only: pages are used as they are reached. */
    private static final long STACK_BYTES =
            Math.min(1L << 30, AddressSpace.limit().orElse(Long.MAX_VALUE) / STACKS_IN_LIMIT);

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
