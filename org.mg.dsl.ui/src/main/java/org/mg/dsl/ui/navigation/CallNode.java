package org.mg.dsl.ui.navigation;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/**
 * A row of the call hierarchy.
 *
 * @param places the calls that join it to its parent, in the file of {@code uri}
 */
record CallNode(@Nullable CallNode parent, CallHierarchyItem item, String uri, List<Range> places) {
    static CallNode root(CallHierarchyItem item) {
        return new CallNode(null, item, item.getUri(), List.of(item.getSelectionRange()));
    }

    CompletableFuture<List<CallNode>> callers() {
        return OpenDocuments.get()
                .server()
                .ask(server -> server.getTextDocumentService()
                        .callHierarchyIncomingCalls(new CallHierarchyIncomingCallsParams(item)))
                .thenApply(calls -> calls.stream()
                        .map(call -> new CallNode(
                                this, call.getFrom(), call.getFrom().getUri(), call.getFromRanges()))
                        .toList());
    }

    CompletableFuture<List<CallNode>> callees() {
        return OpenDocuments.get()
                .server()
                .ask(server -> server.getTextDocumentService()
                        .callHierarchyOutgoingCalls(new CallHierarchyOutgoingCallsParams(item)))
                .thenApply(calls -> calls.stream()
                        .map(call -> new CallNode(this, call.getTo(), item.getUri(), call.getFromRanges()))
                        .toList());
    }

    String detail() {
        return (item.getDetail() == null ? "" : "  " + item.getDetail())
                + (places.size() > 1 ? "  (" + places.size() + " calls)" : "");
    }

    void reveal() {
        WorkspaceFiles.path(uri).ifPresent(file -> Editors.reveal(file, places.getFirst()));
    }
}
