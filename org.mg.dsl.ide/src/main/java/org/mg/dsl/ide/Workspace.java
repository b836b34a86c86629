package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.DeepStack;

/**
 * The open documents and their analyses. Edits apply at once; one thread does the checking, and skips the versions
 * that typing has already replaced.
 */
final class Workspace {
    private static final long POLL_MILLISECONDS = 500;

    /** Told of each new analysis of a document, on the checking thread. */
    interface Listener {
        void checked(Document document, Analysis analysis, boolean inputsChanged);

        void failed(Document document, Throwable failure);

        void closed(String uri);
    }

    private record Checked(Document document, Analysis analysis, InputStamps inputs) {}

    private final Listener listener;
    private final Map<String, Document> documents = new ConcurrentHashMap<>();
    private final List<Path> folders = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService checker = Executors.newSingleThreadScheduledExecutor(DeepStack::newThread);

    /** Only the checking thread touches this. */
    private final Map<String, Checked> results = new HashMap<>();

    Workspace(Listener listener) {
        this.listener = listener;
        // Xtext sets itself up while the client is still saying hello.
        checker.execute(() -> FrontEnd.get().builtins());
        // Editors watch only their workspace, if that, and data often lies elsewhere.
        var _ = checker.scheduleWithFixedDelay(
                this::recheckStale, POLL_MILLISECONDS, POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
    }

    void addFolder(String uri) {
        Document.pathOf(uri).ifPresent(folders::add);
    }

    void removeFolder(String uri) {
        Document.pathOf(uri).ifPresent(folders::remove);
    }

    Project project() {
        return new Project(
                List.copyOf(folders),
                documents.values().stream().map(Document::file).toList());
    }

    Optional<Document> document(String uri) {
        return Optional.ofNullable(documents.get(uri));
    }

    /** As the editor spells it, which may be through a link or with other escapes. */
    Optional<String> uriIfOpen(SourceFile file) {
        return documents.values().stream()
                .filter(open -> open.file().isSameFileAs(file))
                .map(Document::uri)
                .findFirst();
    }

    void open(TextDocumentItem item) {
        Path folder = folders.stream().findFirst().orElse(Path.of(""));
        documents.put(item.getUri(), Document.open(item.getUri(), item.getVersion(), item.getText(), folder));
        changed(item.getUri());
    }

    void change(VersionedTextDocumentIdentifier id, List<TextDocumentContentChangeEvent> changes) {
        documents.computeIfPresent(
                id.getUri(), (_, old) -> old.edited(requireNonNullElse(id.getVersion(), old.version()), changes));
        changed(id.getUri());
    }

    void close(String uri) {
        documents.remove(uri);
        checker.execute(() -> {
            results.remove(uri);
            listener.closed(uri);
        });
        recheckUsersOf(uri);
    }

    private void changed(String uri) {
        checker.execute(() -> update(uri, false));
        recheckUsersOf(uri);
    }

    /** Checks again the documents that import or load this file. */
    void recheckUsersOf(String uri) {
        Document.pathOf(uri)
                .ifPresent(path -> checker.execute(() -> recheck(checked ->
                        checked.inputs.include(path) && !checked.document.uri().equals(uri))));
    }

    private void recheckStale() {
        recheck(checked -> checked.inputs.haveChanged());
    }

    private void recheck(Predicate<Checked> needsIt) {
        List<Checked> stale = results.values().stream().filter(needsIt).toList();
        stale.forEach(checked -> update(checked.document.uri(), true));
    }

    /** A failure ends neither the polling nor the checking of other files. */
    private void update(String uri, boolean inputsChanged) {
        try {
            current(uri, inputsChanged);
        } catch (RuntimeException | VirtualMachineError failure) {
            results.remove(uri);
            document(uri).ifPresent(document -> listener.failed(document, failure));
        }
    }

    /** Waits for the analysis of this very version, even if typing has gone on since. */
    Analysis analysis(Document document) {
        Optional<Checked> latest =
                DeepStack.await(CompletableFuture.supplyAsync(() -> current(document.uri(), false), checker));
        return latest.map(checked ->
                        checked.document.equals(document) ? checked.analysis : checked.analysis.with(document.file()))
                .orElseGet(() -> Analysis.of(document.file(), this::read));
    }

    private Optional<Checked> current(String uri, boolean inputsChanged) {
        Document document = documents.get(uri);
        if (document == null) {
            return Optional.empty();
        }
        Checked checked = results.get(uri);
        if (inputsChanged || checked == null || !checked.document.equals(document)) {
            Instant start = Instant.now();
            Analysis analysis =
                    checked == null ? Analysis.of(document.file(), this::read) : checked.analysis.with(document.file());
            checked = new Checked(
                    document, analysis, InputStamps.of(analysis.program().inputs(), start));
            results.put(uri, checked);
            listener.checked(document, analysis, inputsChanged);
        }
        return Optional.of(checked);
    }

    private SourceFile read(Path path) throws UnreadableFileException {
        return project().read(path);
    }

    void close() {
        checker.shutdownNow();
    }
}
