package org.mg.dsl.ui.documents;

import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.server.ServerConnection;

/** A document's text at one moment. It converts between the editor's offsets and the protocol's positions. */
public final class Snapshot {
    /** Shared by all documents, so that a late answer is never taken for one about a reopened file. */
    private static final AtomicInteger VERSIONS = new AtomicInteger();

    private final String uri;
    private final int version = VERSIONS.incrementAndGet();
    private final String text;
    private @Nullable Lines lines;

    Snapshot(String uri, String text) {
        this.uri = uri;
        this.text = text;
    }

    public TextDocumentIdentifier id() {
        return new TextDocumentIdentifier(uri);
    }

    public int version() {
        return version;
    }

    public String text() {
        return text;
    }

    public synchronized Lines lines() {
        if (lines == null) {
            lines = new Lines(text);
        }
        return lines;
    }

    void sendTo(ServerConnection connection) {
        connection.send(uri, version, text);
    }
}
