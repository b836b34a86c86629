package org.mg.dsl.ui.documents;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.resources.IFile;
import org.eclipse.jface.text.IDocument;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.server.ServerHost;

/** A source file that is open in the server. Any thread may use it. */
public final class MgDocument {
    private final IDocument text;
    private final Path path;
    private final Optional<IFile> file;
    private final ServerHost server;
    private final Snapshot first;
    private volatile Snapshot snapshot;
    private volatile @Nullable DocumentAnalysis analysis;

    MgDocument(ITextFileBuffer buffer, Path path, ServerHost server) {
        this.text = buffer.getDocument();
        this.path = path;
        this.file = WorkspaceFiles.inWorkspace(buffer);
        this.server = server;
        first = takeSnapshot();
        snapshot = first;
    }

    public IDocument text() {
        return text;
    }

    public Path path() {
        return path;
    }

    /** Empty for a file outside the workspace, such as the prelude. */
    public Optional<IFile> file() {
        return file;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public boolean isCurrent(Snapshot candidate) {
        return candidate.version() == snapshot.version();
    }

    public boolean wasEdited() {
        return !isCurrent(first);
    }

    /** Empty while the server has not caught up with the text. */
    public Optional<DocumentAnalysis> analysis() {
        return Optional.ofNullable(analysis).filter(latest -> isCurrent(latest.snapshot()));
    }

    public <T> CompletableFuture<T> ask(DocumentRequest<T> request) {
        Snapshot asked = snapshot;
        return server.ask(remote -> request.send(remote, asked));
    }

    void textChanged() {
        snapshot = takeSnapshot();
        send();
    }

    /** Edits that pile up behind a busy server are sent as one. */
    void send() {
        server.tell(connection -> snapshot.sendTo(connection));
    }

    void accept(PublishDiagnosticsParams published) {
        Snapshot current = snapshot;
        if (Objects.equals(published.getVersion(), current.version())) {
            analysis = new DocumentAnalysis(current, published.getDiagnostics());
        }
    }

    private Snapshot takeSnapshot() {
        return new Snapshot(path.toUri().toString(), text.get());
    }
}
