package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.DeepStack;

/** The editor's folders and open files. */
final class Workspace {
    private static final long POLL_MILLISECONDS = 500;

    private final OpenFile.Listener listener;
    private final Map<String, OpenFile> files = new ConcurrentHashMap<>();
    private final List<Path> folders = new CopyOnWriteArrayList<>();
    private final ExecutorService checkers = Executors.newCachedThreadPool(DeepStack::newThread);
    private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());

    Workspace(OpenFile.Listener listener) {
        this.listener = listener;
        // Xtext sets itself up while the client is still saying hello.
        FrontEnd.startInBackground();
        // Editors watch only their workspace, if that, and data often lies elsewhere.
        var _ = poller.scheduleWithFixedDelay(
                () -> files.values().stream().filter(OpenFile::hasStaleInputs).forEach(OpenFile::rereadInputs),
                POLL_MILLISECONDS,
                POLL_MILLISECONDS,
                TimeUnit.MILLISECONDS);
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
                files.values().stream().map(open -> open.document().file()).toList());
    }

    Optional<OpenFile> file(String uri) {
        return Optional.ofNullable(files.get(uri));
    }

    /** As the editor spells it, which may be through a link or with other escapes. */
    Optional<String> uriIfOpen(SourceFile file) {
        return files.values().stream()
                .map(OpenFile::document)
                .filter(open -> open.file().isSameFileAs(file))
                .map(Document::uri)
                .findFirst();
    }

    void open(TextDocumentItem item) {
        Path folder = folders.stream().findFirst().orElse(Path.of(""));
        Document document = Document.open(item.getUri(), item.getVersion(), item.getText(), folder);
        OpenFile file = files.computeIfAbsent(
                item.getUri(),
                _ -> new OpenFile(document, checkers, path -> project().read(path), listener));
        file.change(document);
        recheckUsersOf(item.getUri());
    }

    void change(VersionedTextDocumentIdentifier id, List<TextDocumentContentChangeEvent> changes) {
        file(id.getUri())
                .ifPresent(file -> file.change(file.document()
                        .edited(
                                requireNonNullElse(
                                        id.getVersion(), file.document().version()),
                                changes)));
        recheckUsersOf(id.getUri());
    }

    void close(String uri) {
        Optional.ofNullable(files.remove(uri)).ifPresent(OpenFile::close);
        recheckUsersOf(uri);
    }

    /** Checks again the documents that import or load this file. */
    void recheckUsersOf(String uri) {
        Document.pathOf(uri)
                .ifPresent(path -> files.values().stream()
                        .filter(file -> !file.document().uri().equals(uri) && file.reads(path))
                        .forEach(OpenFile::rereadInputs));
    }

    void close() {
        poller.shutdownNow();
        checkers.shutdown();
    }
}
