package org.mg.dsl.ide;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.DeepStack;

/**
 * The open documents and their checked programs. Edits apply at once; one thread does the checking, and skips the
 * versions that typing has already replaced.
 */
final class Workspace {
    private record Checked(Document document, SyntaxTree tree, CheckedProgram program) {}

    private final Consumer<PublishDiagnosticsParams> publisher;
    private final Map<String, Document> documents = new ConcurrentHashMap<>();
    private final ExecutorService checker = Executors.newSingleThreadExecutor(DeepStack::newThread);

    /** Only the checking thread touches this. */
    private final Map<String, Checked> results = new HashMap<>();

    private volatile Path folder = Path.of("");

    Workspace(Consumer<PublishDiagnosticsParams> publisher) {
        this.publisher = publisher;
        // Xtext sets itself up while the client is still saying hello.
        checker.execute(() -> FrontEnd.get().builtins());
    }

    void setFolder(Path root) {
        folder = root;
    }

    void open(TextDocumentItem item) {
        documents.put(item.getUri(), Document.open(item.getUri(), item.getVersion(), item.getText(), folder));
        changed(item.getUri());
    }

    void change(VersionedTextDocumentIdentifier id, List<TextDocumentContentChangeEvent> changes) {
        documents.computeIfPresent(
                id.getUri(),
                (_, old) -> old.edited(Objects.requireNonNullElse(id.getVersion(), old.version()), changes));
        changed(id.getUri());
    }

    void close(String uri) {
        documents.remove(uri);
        checker.execute(() -> {
            results.remove(uri);
            publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
        });
        recheckUsersOf(uri);
    }

    private void changed(String uri) {
        checker.execute(() -> current(uri, false));
        recheckUsersOf(uri);
    }

    /** Checks again the documents that import or load this file. */
    void recheckUsersOf(String uri) {
        Document.pathOf(uri)
                .ifPresent(path -> checker.execute(() -> {
                    List<String> users = results.values().stream()
                            .filter(checked -> checked.program.inputs().contains(path)
                                    && !checked.document.uri().equals(uri))
                            .map(checked -> checked.document.uri())
                            .toList();
                    users.forEach(user -> current(user, true));
                }));
    }

    /** The checked program of the document's latest text. */
    CompletableFuture<Optional<CheckedProgram>> checked(String uri) {
        return CompletableFuture.supplyAsync(() -> current(uri, false), checker);
    }

    private Optional<CheckedProgram> current(String uri, boolean inputsChanged) {
        Document document = documents.get(uri);
        if (document == null) {
            return Optional.empty();
        }
        Checked checked = results.get(uri);
        if (inputsChanged || checked == null || !checked.document.equals(document)) {
            FrontEnd frontEnd = FrontEnd.get();
            SyntaxTree tree =
                    checked == null ? frontEnd.parse(document.file()) : frontEnd.reparse(checked.tree, document.file());
            checked = new Checked(document, tree, frontEnd.check(tree, this::read));
            results.put(uri, checked);
            publisher.accept(
                    new PublishDiagnosticsParams(uri, Diagnostics.of(checked.program, uri), document.version()));
        }
        return Optional.of(checked.program);
    }

    /** An imported file as the user sees it, saved or not. */
    private SourceFile read(Path path) throws UnreadableFileException {
        Optional<Path> wanted = Optional.of(path.toAbsolutePath().normalize());
        Optional<SourceFile> open = documents.values().stream()
                .map(Document::file)
                .filter(file -> file.path().equals(wanted))
                .findFirst();
        return open.isPresent() ? open.get() : SourceFile.read(path);
    }

    void close() {
        checker.shutdownNow();
    }
}
