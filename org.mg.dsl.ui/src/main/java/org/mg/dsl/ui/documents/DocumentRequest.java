package org.mg.dsl.ui.documents;

import java.util.concurrent.CompletableFuture;
import org.mg.dsl.ui.server.MgServer;

/** A request about a document. It is sent after the snapshot's text, so the server knows that text. */
@FunctionalInterface
public interface DocumentRequest<T> {
    CompletableFuture<T> send(MgServer server, Snapshot snapshot);
}
