package org.mg.dsl.ui.documents;

import java.util.concurrent.CompletableFuture;
import org.mg.dsl.ui.server.MgServer;

/** A question to the server about a document, which the server has by then. */
@FunctionalInterface
public interface Request<T> {
    CompletableFuture<T> send(MgServer server, Snapshot snapshot);
}
