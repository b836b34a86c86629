package org.mg.dsl.ui.tests.driver;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;

/** Tests run on a thread of their own, and reach the UI's through here. */
public final class UiThread {
    private static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("mg.patience", 90));

    private UiThread() {}

    @FunctionalInterface
    public interface Step {
        void run() throws Exception;
    }

    /** Fails if the UI thread is blocked. */
    public static <T> T ui(Callable<T> step) {
        var task = new FutureTask<>(step);
        PlatformUI.getWorkbench().getDisplay().asyncExec(task);
        try {
            return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof AssertionError failure ? failure : new AssertionError(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new IllegalStateException("the UI thread does not answer", e);
        }
    }

    public static void inUi(Step step) {
        ui(() -> {
            step.run();
            return null;
        });
    }

    /** Tries the step on the UI thread until it stops failing. */
    public static <T> T await(Callable<T> step) {
        return await(PATIENCE, step);
    }

    /** Repeats the gesture now and then, for pop-ups that any repaint or stray event may dismiss. */
    public static <T> T awaitAfter(Runnable gesture, Callable<T> step) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            gesture.run();
            try {
                return await(Duration.ofSeconds(10), step);
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
            }
        }
    }

    private static <T> T await(Duration patience, Callable<T> step) {
        Instant deadline = Instant.now().plus(patience);
        while (true) {
            try {
                return ui(step);
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(deadline)) {
                    throw notYet;
                }
                LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
            }
        }
    }

    public static void eventually(Step assertion) {
        await(() -> {
            assertion.run();
            return null;
        });
    }

    public static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    /** Does not wait, since the command may open a dialog. */
    public static void startCommand(String id, Map<String, String> parameters) {
        IWorkbench workbench = PlatformUI.getWorkbench();
        workbench
                .getDisplay()
                .asyncExec(() -> SafeRunner.run(() -> workbench
                        .getService(IHandlerService.class)
                        .executeCommand(
                                ParameterizedCommand.generateCommand(
                                        workbench
                                                .getService(ICommandService.class)
                                                .getCommand(id),
                                        parameters),
                                null)));
    }
}
