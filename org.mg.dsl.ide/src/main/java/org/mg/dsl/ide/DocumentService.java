package org.mg.dsl.ide;

import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Routes the protocol's messages to the workspace and to the features. */
final class DocumentService implements TextDocumentService, WorkspaceService {
    private final Workspace workspace;

    DocumentService(Workspace workspace) {
        this.workspace = workspace;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams parameters) {
        workspace.open(parameters.getTextDocument());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams parameters) {
        workspace.change(parameters.getTextDocument(), parameters.getContentChanges());
    }

    @Override
    public void didClose(DidCloseTextDocumentParams parameters) {
        workspace.close(parameters.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams parameters) {}

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams parameters) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams parameters) {
        parameters.getChanges().forEach(change -> workspace.recheckUsersOf(change.getUri()));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams parameters) {
        return workspace
                .checked(parameters.getTextDocument().getUri())
                .thenApply(checked -> checked.flatMap(program ->
                                Hovers.at(program, Positions.offset(program.file(), parameters.getPosition())))
                        .orElse(null));
    }
}
