package org.mg.dsl.ui.documents;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.ITextFileBuffer;
import org.eclipse.core.filebuffers.ITextFileBufferManager;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.server.ServerConnection;
import org.mg.dsl.ui.server.ServerHost;

/** The source files that an editor or a job is using. The server is sent their text, and sent it again if it dies. */
public final class OpenDocuments {
    private static final OpenDocuments INSTANCE = new OpenDocuments();

    private final ServerHost server =
            new ServerHost(this::sendAll, this::received, () -> announce(DocumentObserver::hintsChanged));
    private final Map<IDocument, Entry> entries = new ConcurrentHashMap<>();
    private final List<DocumentObserver> observers = new CopyOnWriteArrayList<>();

    /** One user's hold on a document. The server has the document open until its last lease is closed. */
    public record Lease(MgDocument document, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            release.run();
        }
    }

    private OpenDocuments() {}

    public static OpenDocuments get() {
        return INSTANCE;
    }

    public ServerHost server() {
        return server;
    }

    public void addObserver(DocumentObserver observer) {
        observers.add(observer);
    }

    public void removeObserver(DocumentObserver observer) {
        observers.remove(observer);
    }

    public Optional<MgDocument> find(@Nullable IDocument text) {
        return Optional.ofNullable(text).map(entries::get).map(entry -> entry.document);
    }

    public Optional<MgDocument> find(@Nullable IWorkbenchPart part) {
        return part instanceof ITextEditor editor && editor.getDocumentProvider() != null
                ? find(editor.getDocumentProvider().getDocument(editor.getEditorInput()))
                : Optional.empty();
    }

    public Optional<MgDocument> find(Path path) {
        return all().filter(document -> document.path().equals(path)).findAny();
    }

    /** Empty for text that is no local file's, such as an old revision. */
    public synchronized Optional<Lease> lease(IDocument text) {
        ITextFileBuffer buffer = ITextFileBufferManager.DEFAULT.getTextFileBuffer(text);
        return Optional.ofNullable(buffer).flatMap(WorkspaceFiles::path).map(path -> {
            Entry entry = entries.computeIfAbsent(text, absent -> new Entry(new MgDocument(buffer, path, server)));
            if (entry.leases++ == 0) {
                // A prenotified listener runs first, so all the others see the new snapshot.
                text.addPrenotifiedDocumentListener(entry);
                entry.document.send();
            }
            return new Lease(entry.document, () -> release(entry));
        });
    }

    /** Leases a file whether or not an editor has it open. */
    public Lease lease(IFile file) throws CoreException {
        var buffer = FileText.open(file);
        Optional<Lease> lease = lease(buffer.document());
        if (lease.isEmpty()) {
            buffer.close();
            throw new CoreException(Status.error(file.getName() + " is not a local file."));
        }
        return new Lease(lease.get().document(), () -> {
            lease.get().close();
            buffer.close();
        });
    }

    private synchronized void release(Entry entry) {
        if (--entry.leases > 0) {
            return;
        }
        MgDocument document = entry.document;
        document.text().removePrenotifiedDocumentListener(entry);
        entries.remove(document.text());
        server.tellIfRunning(
                connection -> connection.close(document.snapshot().id().getUri()));
        announce(observer -> observer.closed(document));
    }

    private Stream<MgDocument> all() {
        return entries.values().stream().map(entry -> entry.document);
    }

    private void sendAll(ServerConnection connection) {
        all().forEach(document -> document.snapshot().sendTo(connection));
    }

    private void received(PublishDiagnosticsParams published) {
        WorkspaceFiles.path(published.getUri()).flatMap(this::find).ifPresent(document -> {
            document.accept(published);
            announce(observer -> find(document.text())
                    .flatMap(MgDocument::analysis)
                    .ifPresent(analysis -> observer.analysed(document, analysis)));
        });
    }

    private void announce(Consumer<DocumentObserver> event) {
        Ui.later(() -> observers.forEach(observer -> SafeRunner.run(() -> event.accept(observer))));
    }

    private final class Entry implements IDocumentListener {
        private final MgDocument document;
        private int leases;

        Entry(MgDocument document) {
            this.document = document;
        }

        @Override
        public void documentAboutToBeChanged(DocumentEvent event) {}

        @Override
        public void documentChanged(DocumentEvent event) {
            document.textChanged();
            announce(observer -> observer.edited(document));
        }
    }
}
