package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileOperationFilter;
import org.eclipse.lsp4j.FileOperationOptions;
import org.eclipse.lsp4j.FileOperationPattern;
import org.eclipse.lsp4j.FileOperationsServerCapabilities;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.mg.dsl.query.FileMoves;
import org.mg.dsl.query.Project;

/** Routes the protocol's messages about the workspace as a whole. */
record FolderService(Locations locations, Requests requests, CompletableFuture<LanguageClient> editor)
        implements WorkspaceService {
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
        FileOperationsServerCapabilities files = new FileOperationsServerCapabilities();
        files.setWillRename(
                new FileOperationOptions(List.of(new FileOperationFilter(new FileOperationPattern("**"), "file"))));
        offered.getWorkspace().setFileOperations(files);
        offered.setWorkspaceSymbolProvider(true);
    }

    @Override
    public CompletableFuture<WorkspaceEdit> willRenameFiles(RenameFilesParams parameters) {
        Map<Path, Path> moves = new HashMap<>();
        for (FileRename move : parameters.getFiles()) {
            Document.pathOf(move.getOldUri())
                    .ifPresent(from -> Document.pathOf(move.getNewUri()).ifPresent(to -> moves.put(from, to)));
        }
        Project project = locations.workspace().project();
        return requests.run(() -> locations.edit(new FileMoves(moves).edits(project)));
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams parameters) {
        List<Object> arguments = requireNonNullElse(parameters.getArguments(), List.of());
        if (!parameters.getCommand().equals(CodeActions.APPLY)
                || arguments.size() != 1
                || !(arguments.getFirst() instanceof JsonObject edit)) {
            throw Requests.refusal(
                    ResponseErrorCode.InvalidParams, "the only command is " + CodeActions.APPLY + ", with an edit");
        }
        return editor.join()
                .applyEdit(new ApplyWorkspaceEditParams(MessageReader.PROTOCOL.fromJson(edit, WorkspaceEdit.class)))
                .thenApply(ApplyWorkspaceEditResponse::isApplied);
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
