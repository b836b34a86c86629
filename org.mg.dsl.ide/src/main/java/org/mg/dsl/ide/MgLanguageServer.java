package org.mg.dsl.ide;

import com.google.common.base.Throwables;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The language server's life: what it offers, and when it ends. */
public final class MgLanguageServer implements LanguageServer {
    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    private final CompletableFuture<LanguageClient> client = new CompletableFuture<>();
    private final Workspace workspace =
            new Workspace(diagnostics -> client.join().publishDiagnostics(diagnostics));
    private final DocumentService documents = new DocumentService(workspace);
    private volatile boolean shutDown;

    private MgLanguageServer() {}

    /** Serves one client until it says {@code exit} or goes away, and gives the status that the protocol asks for. */
    public static int serve(InputStream in, OutputStream out) {
        MgLanguageServer server = new MgLanguageServer();
        ExecutorService listener =
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
        Launcher<LanguageClient> launcher = new LSPLauncher.Builder<LanguageClient>()
                .setLocalService(server)
                .setRemoteInterface(LanguageClient.class)
                .setInput(in)
                .setOutput(out)
                .setExecutorService(listener)
                .setExceptionHandler(MgLanguageServer::explain)
                .create();
        server.client.complete(launcher.getRemoteProxy());
        Future<Void> listening = launcher.startListening();
        listener.execute(() -> {
            try {
                listening.get();
            } catch (InterruptedException | ExecutionException _) {
                // Either way no more messages will come.
            }
            server.exit();
        });
        try {
            return server.status.join();
        } finally {
            server.workspace.close();
            listener.shutdownNow();
        }
    }

    /** LSP4J would send the client a stack trace. */
    private static ResponseError explain(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        return switch (cause) {
            case ResponseErrorException refusal -> refusal.getResponseError();
            case UnsupportedOperationException _ ->
                new ResponseError(ResponseErrorCode.MethodNotFound, "mgc does not offer this", null);
            default -> new ResponseError(ResponseErrorCode.InternalError, "mgc could not answer: " + cause, null);
        };
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams parameters) {
        Optional.ofNullable(parameters.getWorkspaceFolders()).stream()
                .flatMap(List::stream)
                .flatMap(folder -> Document.pathOf(folder.getUri()).stream())
                .findFirst()
                .ifPresent(workspace::setFolder);
        ServerCapabilities capabilities = new ServerCapabilities();
        capabilities.setTextDocumentSync(TextDocumentSyncKind.Incremental);
        capabilities.setHoverProvider(true);
        return CompletableFuture.completedFuture(new InitializeResult(capabilities, new ServerInfo("mgc")));
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        shutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        status.complete(shutDown ? 0 : 1);
    }

    @Override
    public void setTrace(SetTraceParams parameters) {}

    @Override
    public TextDocumentService getTextDocumentService() {
        return documents;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return documents;
    }
}
