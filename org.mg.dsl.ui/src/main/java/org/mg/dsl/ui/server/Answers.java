package org.mg.dsl.ui.server;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Waiting for the server, which only threads other than the UI's may do. */
public final class Answers {
    private Answers() {}

    /** Cancels the request when the monitor is cancelled. */
    public static <T> T await(CompletableFuture<T> answer, IProgressMonitor monitor) throws ServerException {
        if (Display.getCurrent() != null && !answer.isDone()) {
            throw new IllegalStateException("the UI thread must not wait for the language server");
        }
        try {
            while (!monitor.isCanceled()) {
                try {
                    return answer.get(50, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    // Time to look at the monitor again.
                }
            }
        } catch (ExecutionException e) {
            throw new ServerException(ServerException.describe(requireNonNullElse(e.getCause(), e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        answer.cancel(true);
        throw new OperationCanceledException();
    }

    /** Empty if the request fails or takes over 30 seconds. For pop-ups, which then simply do not appear. */
    public static <T> Optional<T> ifPrompt(CompletableFuture<T> answer) {
        try {
            return Optional.ofNullable(await(answer.orTimeout(30, TimeUnit.SECONDS), new NullProgressMonitor()));
        } catch (ServerException | OperationCanceledException e) {
            return Optional.empty();
        }
    }

    /** Calls back on whichever thread completes the future. One of the two arguments is null. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback is given the failure.
    public static <T> void whenDone(CompletableFuture<T> future, BiConsumer<T, @Nullable Throwable> callback) {
        future.whenComplete(callback);
    }
}
