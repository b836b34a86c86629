package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;
import org.mg.charts.PictureFile;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/**
 * Serves {@code mg/live}: runs one document in a child process after each pause in the typing, and shows what each
 * {@code let} came to as inlay hints. All its work is done on one thread.
 */
final class LiveValues {
    private static final long PAUSE_MILLISECONDS = 200;
    private static final long LIMIT_SECONDS = 10;

    /**
     * @param textDocument none to turn live values off
     * @param feed a folder for the data of the program's pictures, which is emptied before each run
     */
    record Parameters(
            @Nullable TextDocumentIdentifier textDocument,
            @Nullable String feed) {}

    private record Request(
            @Nullable String path,
            String directory,
            String text,
            @Nullable String feed) {}

    private record Note(int line, String text) {}

    private record Report(List<Note> notes, boolean done) {}

    private record Shown(Document document, List<Note> notes) {}

    private final Workspace workspace;
    private final Supplier<List<String>> command;
    private final Runnable onChange;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(DeepStack::newThread);
    private Parameters wanted = new Parameters(null, null);
    private @Nullable Process worker;

    /** The version that the worker is running. */
    private @Nullable Document running;

    /** The start of the next run, or the end of this one's time. */
    private Future<?> timer = CompletableFuture.completedFuture(null);

    private volatile @Nullable Shown shown;

    /** @param command starts a worker */
    LiveValues(Workspace workspace, Supplier<List<String>> command, Runnable onChange) {
        this.workspace = workspace;
        this.command = command;
        this.onChange = onChange;
    }

    void follow(Parameters parameters) {
        thread.execute(() -> {
            wanted = parameters;
            timer.cancel(false);
            if (running != null || parameters.textDocument == null) {
                kill();
            }
            show(null);
            if (parameters.textDocument != null) {
                workspace.file(parameters.textDocument.getUri()).ifPresent(OpenFile::rereadInputs);
            }
        });
    }

    /** Stops a run of the version before, and starts one of this version if nothing follows it soon. */
    void checked(Document document, Analysis analysis) {
        thread.execute(() -> {
            if (isFollowed(document.uri())) {
                timer.cancel(false);
                if (running != null) {
                    kill();
                }
                if (!analysis.program().hasErrors()) {
                    worker();
                    timer = thread.schedule(() -> start(document), PAUSE_MILLISECONDS, TimeUnit.MILLISECONDS);
                }
            }
        });
    }

    void closed(String uri) {
        thread.execute(() -> {
            if (isFollowed(uri)) {
                timer.cancel(false);
                kill();
            }
        });
    }

    private boolean isFollowed(String uri) {
        return wanted.textDocument != null && wanted.textDocument.getUri().equals(uri);
    }

    /** Of this very version, at the ends of the lines. */
    List<InlayHint> hints(Document document, Span range) {
        SourceFile file = document.file();
        return Stream.ofNullable(shown)
                .filter(latest -> latest.document.equals(document))
                .flatMap(latest -> latest.notes.stream())
                .filter(note ->
                        range.touches(new Span(file, file.lineStart(note.line - 1), file.lineEnd(note.line - 1))))
                .map(note -> {
                    InlayHint hint = new InlayHint(
                            new Position(note.line - 1, file.line(note.line - 1).length()),
                            Either.forLeft("▸ " + note.text));
                    hint.setPaddingLeft(true);
                    return hint;
                })
                .toList();
    }

    private Optional<Process> worker() {
        if (worker == null) {
            try {
                Process fresh = new ProcessBuilder(command.get())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                worker = fresh;
                DeepStack.newThread(() -> listenTo(fresh)).start();
            } catch (IOException _) {
                // The run that needs it says so.
            }
        }
        return Optional.ofNullable(worker);
    }

    private void listenTo(Process process) {
        try (BufferedReader reports = process.inputReader(UTF_8)) {
            reports.lines()
                    .map(line -> MessageReader.PROTOCOL.fromJson(line, Report.class))
                    .forEach(report -> ifCurrent(process, () -> receive(report)));
        } catch (IOException | UncheckedIOException | JsonParseException _) {
            // It was killed in the middle of a report.
        }
        ifCurrent(process, () -> stop("its process has ended"));
    }

    private void ifCurrent(Process process, Runnable action) {
        thread.execute(() -> {
            if (process.equals(worker)) {
                action.run();
            }
        });
    }

    private void start(Document document) {
        SourceFile file = document.file();
        running = document;
        timer = thread.schedule(
                () -> stop("it ran for " + LIMIT_SECONDS + " seconds"), LIMIT_SECONDS, TimeUnit.SECONDS);
        Request request = new Request(
                file.path().map(Path::toString).orElse(null), file.directory().toString(), file.text(), wanted.feed);
        try {
            if (wanted.feed != null) {
                for (PictureFile picture : PictureFile.in(Path.of(wanted.feed))) {
                    Files.delete(picture.path());
                }
            }
            Writer requests = worker().orElseThrow(() -> new IOException("cannot start Java"))
                    .outputWriter(UTF_8);
            requests.write(MessageReader.PROTOCOL.toJson(request) + "\n");
            requests.flush();
        } catch (IOException e) {
            stop(UnreadableFileException.describe(e));
        }
    }

    private void receive(Report report) {
        if (running != null) {
            show(new Shown(running, report.notes));
        }
        if (report.done) {
            running = null;
            timer.cancel(false);
        }
    }

    /** Keeps what the run had reported. */
    private void stop(String why) {
        if (running != null) {
            List<Note> notes = shown != null && shown.document.equals(running) ? shown.notes : List.of();
            int last = notes.stream().mapToInt(Note::line).max().orElse(1);
            show(new Shown(running, Each.concat(notes, List.of(new Note(last, "stopped: " + why)))));
            timer.cancel(false);
        }
        kill();
    }

    private void show(@Nullable Shown next) {
        if (!Objects.equals(next, shown)) {
            shown = next;
            onChange.run();
        }
    }

    /** It is asked to end first, so that it removes its temporary files. */
    private void kill() {
        Process doomed = worker;
        if (doomed != null) {
            doomed.descendants().forEach(ProcessHandle::destroyForcibly);
            doomed.destroy();
            var _ = thread.schedule(doomed::destroyForcibly, 2, TimeUnit.SECONDS);
        }
        worker = null;
        running = null;
    }

    void close() {
        CompletableFuture.runAsync(this::kill, thread).join();
    }
}
