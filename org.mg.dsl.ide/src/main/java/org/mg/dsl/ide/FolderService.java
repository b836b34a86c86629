package org.mg.dsl.ide;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.mg.dsl.query.Project;

/** Routes the protocol's messages about the workspace as a whole. */
record FolderService(Locations locations, Requests requests) implements WorkspaceService {
    /** The root's URI is how clients named their one folder before they could have several. */
    @SuppressWarnings("deprecation")
    void greet(InitializeParams client, ServerCapabilities offered) {
        if (client.getWorkspaceFolders() != null) {
            client.getWorkspaceFolders().forEach(folder -> locations.workspace().addFolder(folder.getUri()));
        } else if (client.getRootUri() != null) {
            locations.workspace().addFolder(client.getRootUri());
        }
        WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
        folders.setSupported(true);
        folders.setChangeNotifications(true);
        offered.setWorkspace(new WorkspaceServerCapabilities(folders));
        offered.setWorkspaceSymbolProvider(true);
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams parameters) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams parameters) {
        parameters.getChanges().forEach(change -> locations.workspace().recheckUsersOf(change.getUri()));
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams parameters) {
        parameters
                .getEvent()
                .getRemoved()
                .forEach(folder -> locations.workspace().removeFolder(folder.getUri()));
        parameters.getEvent().getAdded().forEach(folder -> locations.workspace().addFolder(folder.getUri()));
    }

    @Override
    public CompletableFuture<Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>> symbol(
            WorkspaceSymbolParams parameters) {
        Project project = locations.workspace().project();
        return requests.run(() -> Either.forRight(Outline.search(parameters.getQuery(), project, locations)));
    }
}
