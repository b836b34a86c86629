package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.NotificationMessage;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.llvm.PtxCache;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.query.Rename;

/** The language server's life: what it is made of, and when it ends. */
public final class MgLanguageServer implements LanguageServer {
    private static final int REQUEST_THREADS = 4;
    private static final int COMPILER_THREADS = 2;

    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    private final CompletableFuture<LanguageClient> client = new CompletableFuture<>();
    private final Workspace workspace = new Workspace(new Publisher());
    private final Requests requests = new Requests(workspace, REQUEST_THREADS);
    private final Views views = new Views(workspace, new Requests(workspace, COMPILER_THREADS), new PtxCache());
    private final Locations locations;
    private final DocumentService documents;
    private final FolderService folders;
    private final LiveValues live;
    private volatile boolean shutDown;
    private volatile boolean isInitialised;
    private volatile Abilities abilities = Abilities.NONE;

    private MgLanguageServer(Path cache, Supplier<List<String>> liveWorker) {
        this.live = new LiveValues(workspace, liveWorker, this::refreshHints);
        this.locations = new Locations(workspace, new ShippedFiles(cache));
        this.documents = new DocumentService(locations, requests, live);
        this.folders = new FolderService(locations, requests, client);
    }

    /**
     * Serves one client until it says {@code exit} or goes away, and gives the status that the protocol asks for.
     *
     * @param cache a folder for the files that the server gives the editor to show
     * @param editor the client's process, whose end is the server's too
     * @param liveWorker the command that starts a process for live values
     */
    public static int serve(
            InputStream in,
            OutputStream out,
            Path cache,
            Optional<ProcessHandle> editor,
            Supplier<List<String>> liveWorker) {
        MgLanguageServer server = new MgLanguageServer(cache, liveWorker);
        var _ = editor.map(process -> process.onExit().thenRun(server::exit));
        ExecutorService listener =
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
        LSPLauncher.Builder<LanguageClient> builder = new LSPLauncher.Builder<>() {
            @Override
            protected MessageJsonHandler createJsonHandler() {
                return new MessageReader(getSupportedMethods());
            }
        };
        Launcher<LanguageClient> launcher = builder.setLocalService(server)
                .setRemoteInterface(LanguageClient.class)
                .setInput(in)
                .setOutput(out)
                .setExecutorService(listener)
                .setExceptionHandler(MgLanguageServer::explain)
                .wrapMessages(consumer -> consumer instanceof RemoteEndpoint ? server.guard(consumer) : consumer)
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
            server.views.requests().close();
            server.requests.close();
            server.live.close();
            server.workspace.close();
            server.locations.shipped().close();
            listener.shutdownNow();
        }
    }

    /** Refuses a request that comes too early or too late, or that lacks what the protocol asks for. An early notification is dropped. */
    private MessageConsumer guard(MessageConsumer handler) {
        MessageConsumer validating = new ReflectiveMessageValidator(handler);
        return message -> {
            if (!(message instanceof RequestMessage request)) {
                if (isInitialised
                        || (message instanceof NotificationMessage early
                                && early.getMethod().equals("exit"))) {
                    handler.consume(message);
                }
            } else if (!isInitialised && !request.getMethod().equals("initialize")) {
                throw MessageReader.refusal(
                        message, ResponseErrorCode.ServerNotInitialized, "the first request must be initialize");
            } else if (shutDown) {
                throw MessageReader.refusal(message, ResponseErrorCode.InvalidRequest, "the server has shut down");
            } else if (request.getParams() == null && request.getMethod().matches("initialize|.*/.*")) {
                throw MessageReader.refusal(message, ResponseErrorCode.InvalidParams, "the parameters are missing");
            } else {
                (request.getMethod().contains("/") ? validating : handler).consume(message);
            }
        };
    }

    /** LSP4J would send the client a stack trace. */
    private static ResponseError explain(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Rename.Refusal || cause instanceof ToolchainException) {
                return new ResponseError(ResponseErrorCode.RequestFailed, String.valueOf(cause.getMessage()), null);
            }
        }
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
        abilities = Abilities.of(requireNonNullElse(parameters.getCapabilities(), new ClientCapabilities()));
        isInitialised = true;
        ServerCapabilities offered = documents.greet(abilities);
        folders.greet(parameters, offered);
        return CompletableFuture.completedFuture(new InitializeResult(offered, new ServerInfo("mgc")));
    }

    @JsonRequest("mg/view")
    public CompletableFuture<Views.View> view(Views.Parameters parameters) {
        return views.view(parameters);
    }

    @JsonRequest("mg/pictures")
    public CompletableFuture<Gallery.Answer> pictures(Gallery.Parameters parameters) {
        return requests.run(() -> Gallery.draw(parameters));
    }

    /** Those of one open document, or else of all files. */
    record TestsWanted(@Nullable TextDocumentIdentifier textDocument) {}

    @JsonRequest("mg/tests")
    public CompletableFuture<List<WorkspaceSymbol>> tests(TestsWanted wanted) {
        Project project = workspace.project();
        return wanted.textDocument == null
                ? requests.run(() -> Outline.tests(project.files(), locations))
                : requests.about(wanted.textDocument, analysis -> Outline.tests(List.of(analysis.file()), locations));
    }

    @JsonNotification("mg/live")
    public void live(LiveValues.Parameters parameters) {
        live.follow(parameters);
    }

    private void refreshHints() {
        if (abilities.refreshesHints()) {
            var _ = client.join().refreshInlayHints();
        }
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
        return folders;
    }

    private final class Publisher implements OpenFile.Listener {
        @Override
        public void checked(Document document, Analysis analysis, boolean inputsChanged) {
            client.join()
                    .publishDiagnostics(new PublishDiagnosticsParams(
                            document.uri(), new Diagnostics(locations).of(analysis), document.version()));
            // The editor knows of no edit, and would go on showing the old shapes.
            if (inputsChanged) {
                refreshHints();
            }
            live.checked(document, analysis);
        }

        @Override
        public void failed(Document document, Throwable failure) {
            client.join()
                    .logMessage(new MessageParams(
                            MessageType.Error, "mgc could not check " + document.uri() + ": " + failure));
        }

        @Override
        public void closed(String uri) {
            live.closed(uri);
            client.join().publishDiagnostics(new PublishDiagnosticsParams(uri, List.of()));
        }
    }
}
