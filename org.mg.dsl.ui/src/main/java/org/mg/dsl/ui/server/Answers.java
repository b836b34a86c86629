package org.mg.dsl.ui.server;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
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
import org.eclipse.ui.PlatformUI;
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

    /** For what Eclipse may ask on the UI thread. There, a busy cursor and then a dialog keep the UI running. */
    public static <T> T awaitOnAnyThread(CompletableFuture<T> answer, IProgressMonitor monitor) throws ServerException {
        if (Display.getCurrent() != null) {
            try {
                PlatformUI.getWorkbench().getProgressService().busyCursorWhile(busy -> {
                    try {
                        await(answer, busy);
                    } catch (ServerException failure) {
                        // It is thrown again below.
                    }
                });
            } catch (InvocationTargetException | InterruptedException cancelled) {
                throw new OperationCanceledException();
            }
        }
        return await(answer, monitor);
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
