package org.mg.dsl.ui.server;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.services.LanguageServer;

/** The standard protocol, and the one request that {@code mgc lsp} adds to it. */
public interface MgServer extends LanguageServer {
    @JsonRequest("mg/view")
    CompletableFuture<View> view(ViewParams params);

    record ViewParams(TextDocumentIdentifier textDocument, String stage, ViewOptions options) {}

    record ViewOptions(String arch, boolean optimized) {}

    record View(String text, List<Link> links) {}

    /** The lines of a view, from 0 and inclusive, that come from a piece of the source. */
    record Link(Range source, int firstLine, int lastLine) {}
}
