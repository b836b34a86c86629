package org.mg.dsl.ui.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgJob;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.server.MgcProcess;
import org.mg.dsl.ui.server.ServerException;

/** Runs {@code mgc test} for each chosen row, and reports each test as it ends. */
final class TestRun extends MgJob {
    /** A line of {@code mgc test --format json}. */
    record Result(int line, boolean passed, String message, String output) {}

    private final List<TestRow> rows;
    private final BiConsumer<TestRow.Test, Result> onResult;
    private volatile @Nullable Process running;

    /** @param onResult is called on the UI thread */
    TestRun(List<TestRow> rows, BiConsumer<TestRow.Test, Result> onResult) {
        super("Running Mountain Goat tests");
        this.rows = rows;
        this.onResult = onResult;
    }

    @Override
    protected void work(IProgressMonitor monitor) throws CoreException {
        try {
            for (TestRow row : rows) {
                if (!monitor.isCanceled()) {
                    run(row, monitor);
                }
            }
        } catch (IOException | UncheckedIOException | JsonParseException e) {
            if (!monitor.isCanceled()) {
                throw new CoreException(Status.error(ServerException.describe(e)));
            }
        }
    }

    private void run(TestRow row, IProgressMonitor monitor) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("test", "--format", "json", "--device", Settings.device(), MgcProcess.argument(row.file())));
        if (row instanceof TestRow.Test one) {
            arguments.addAll(List.of("--line", Integer.toString(one.line())));
        }
        Path log = Files.createTempFile("mg-test", ".log");
        List<TestRow.Test> unreported = new ArrayList<>(row.tests());
        Process process = new ProcessBuilder(MgcProcess.command(arguments))
                .directory(row.file().getProject().getLocation().toFile())
                .redirectError(log.toFile())
                .start();
        running = process;
        try (BufferedReader results = process.inputReader(UTF_8)) {
            for (String line = results.readLine(); line != null && !monitor.isCanceled(); line = results.readLine()) {
                Result result = new Gson().fromJson(line, Result.class);
                for (TestRow.Test test : row.tests()) {
                    if (test.line() == result.line && unreported.remove(test)) {
                        report(test, result.passed ? result : withErrors(result, log));
                    }
                }
            }
            for (TestRow.Test test : monitor.isCanceled() ? List.<TestRow.Test>of() : unreported) {
                report(test, withErrors(new Result(test.line(), false, "it did not run", ""), log));
            }
        } finally {
            MgcProcess.kill(process);
            Files.delete(log);
        }
    }

    /** The compiler's errors go to its standard error. */
    private static Result withErrors(Result result, Path log) throws IOException {
        return new Result(result.line, false, result.message + "\n" + Files.readString(log), result.output);
    }

    private void report(TestRow.Test test, Result result) {
        Ui.later(() -> onResult.accept(test, result));
    }

    @Override
    protected void canceling() {
        Optional.ofNullable(running).ifPresent(MgcProcess::kill);
    }
}
