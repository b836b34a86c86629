package org.mg.debug.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.debug.run.Debuggee;
import org.mg.debug.run.FailurePlace;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;

/**
 * Reads requests and writes reports, each a line of JSON. It reports while a program runs, so that what it had is known when
 * the server kills it, and it serves the next request with a warm compiler if the server does not.
 */
public final class LiveWorker {
    private static final long MEMORY_LIMIT = 2L << 30;
    private static final long REPORT_MILLISECONDS = 300;
    private static final Gson JSON = new Gson();

    /** @param path of the file, or else {@code directory} says where its paths start */
    private record Request(
            @Nullable String path,
            String directory,
            String text,
            @Nullable String feed) {}

    private record Report(List<LiveRun.Note> notes, boolean done) {}

    private final Debuggee.Checker checker;
    private final PrintStream out;
    private final ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor(DeepStack::newThread);

    private LiveWorker(Debuggee.Checker checker, PrintStream out) {
        this.checker = checker;
        this.out = out;
    }

    /** Returns when the input ends, as it does when the server dies. The caller ends the process, and any program with it. */
    public static void serve(InputStream in, OutputStream out, Debuggee.Checker checker) {
        LiveWorker worker = new LiveWorker(checker, new PrintStream(out, true, UTF_8));
        Executor runs = Executors.newSingleThreadExecutor(DeepStack::newThread);
        new BufferedReader(new InputStreamReader(in, UTF_8))
                .lines()
                .forEach(line -> runs.execute(() -> worker.answer(JSON.fromJson(line, Request.class))));
    }

    private void answer(Request request) {
        SourceFile file = request.path == null
                ? SourceFile.unsaved("unsaved", Path.of(request.directory), request.text)
                : SourceFile.of(Path.of(request.path), request.text);
        List<LiveRun.Note> notes;
        try {
            notes = run(
                    checker.check(file, List.of("-O1"), OptionalInt.empty(), _ -> {}),
                    Optional.ofNullable(request.feed).map(Path::of));
        } catch (RuntimeException | Error failure) {
            notes = List.of(note(failure, file));
        }
        report(new Report(notes, true));
    }

    private List<LiveRun.Note> run(Debuggee debuggee, Optional<Path> feed) {
        LiveRun run = new LiveRun(debuggee);
        try (NativeLibrary library = debuggee.compile(false);
                NativeRuntime runtime = debuggee.open(library, OutputStream.nullOutputStream(), feed)) {
            runtime.observe(run, MEMORY_LIMIT);
            Future<?> reports = reporter.scheduleWithFixedDelay(
                    () -> report(new Report(run.notes(), false)),
                    REPORT_MILLISECONDS,
                    REPORT_MILLISECONDS,
                    TimeUnit.MILLISECONDS);
            try {
                runtime.runProgram();
                return run.notes();
            } catch (RunFailure failure) {
                return Each.concat(
                        run.notes(), List.of(note(failure, debuggee.program().file())));
            } finally {
                reports.cancel(false);
                // A report that is under way must not follow the last one.
                CompletableFuture.runAsync(() -> {}, reporter).join();
            }
        }
    }

    private static LiveRun.Note note(Throwable failure, SourceFile file) {
        String message = requireNonNullElse(failure.getMessage(), failure.toString());
        return new LiveRun.Note(
                FailurePlace.in(message, Stream.of(file)).map(Span::line).orElse(1),
                "stopped: " + message.lines().findFirst().orElse(""));
    }

    private void report(Report report) {
        out.println(JSON.toJson(report));
    }
}
