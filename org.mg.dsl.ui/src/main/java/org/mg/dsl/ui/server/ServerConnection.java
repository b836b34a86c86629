package org.mg.dsl.ui.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersChangeEvent;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.mg.dsl.ui.MgPlugin;

/**
 * One {@code mgc lsp} process, and the documents and projects that it has been sent. Writing to it may block, so only
 * the sender thread of {@link ServerHost} does that.
 */
public final class ServerConnection {
    private static final int LAST_WORDS_LINES = 8;

    private final Process process;
    private final Path log;
    private final MgServer server;
    private final Set<Runnable> abandonments = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> sentVersions = new HashMap<>();
    private List<WorkspaceFolder> sentFolders = List.of();
    private MgServer.LiveParams sentLive = MgServer.LiveParams.OFF;

    @SuppressWarnings("FutureReturnValueIgnored") // The listener ends with the process, which is watched.
    ServerConnection(Notifications notifications) throws IOException {
        log = MgPlugin.get().getStateLocation().append("server.log").toPath();
        process = new ProcessBuilder(MgcProcess.command(List.of("lsp")))
                .redirectError(log.toFile())
                .start();
        Launcher<MgServer> launcher = Launcher.createLauncher(
                notifications, MgServer.class, process.getInputStream(), process.getOutputStream());
        launcher.startListening();
        server = launcher.getRemoteProxy();
        whenEnded(() -> abandonments.forEach(Runnable::run));
    }

    ServerCapabilities initialize() throws ServerException {
        sentFolders = openProjects();
        var answer = new CompletableFuture<InitializeResult>();
        forward(server.initialize(Handshake.params(sentFolders)), answer);
        InitializeResult result = Answers.await(answer, new NullProgressMonitor());
        server.initialized(new InitializedParams());
        return result.getCapabilities();
    }

    MgServer server() {
        return server;
    }

    /** Completes {@code answer} as the request does, or when the process ends. */
    <T> void forward(CompletableFuture<T> request, CompletableFuture<T> answer) {
        Runnable abandon = () ->
                answer.completeExceptionally(new ServerException("The language server ended before it answered."));
        abandonments.add(abandon);
        Answers.whenDone(answer, (value, failure) -> abandonments.remove(abandon));
        Answers.whenDone(request, (value, failure) -> {
            if (failure == null) {
                answer.complete(value);
            } else if (failure instanceof ResponseErrorException) {
                answer.completeExceptionally(failure);
            } else {
                abandon.run();
            }
        });
        if (!process.isAlive()) {
            abandon.run();
        }
    }

    /** Brings the server's copy of a document up to date. */
    public void send(String uri, int version, String text) {
        Integer sent = sentVersions.put(uri, version);
        TextDocumentService documents = server.getTextDocumentService();
        if (sent == null) {
            documents.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "mg", version, text)));
        } else if (sent != version) {
            var whole = new TextDocumentContentChangeEvent(text);
            documents.didChange(
                    new DidChangeTextDocumentParams(new VersionedTextDocumentIdentifier(uri, version), List.of(whole)));
        }
    }

    public void close(String uri) {
        if (sentVersions.remove(uri) != null) {
            server.getTextDocumentService().didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
        }
    }

    public void sendLive(MgServer.LiveParams wanted) {
        if (!wanted.equals(sentLive)) {
            server.live(wanted);
            sentLive = wanted;
        }
    }

    void sendProjects() {
        List<WorkspaceFolder> folders = openProjects();
        if (!folders.equals(sentFolders)) {
            var event = new WorkspaceFoldersChangeEvent(without(folders, sentFolders), without(sentFolders, folders));
            server.getWorkspaceService().didChangeWorkspaceFolders(new DidChangeWorkspaceFoldersParams(event));
            sentFolders = folders;
        }
    }

    void whenEnded(Runnable action) {
        Answers.whenDone(process.onExit(), (ended, failure) -> action.run());
    }

    /** Skips the protocol's shutdown request, since the server has nothing to save. */
    void kill() {
        MgcProcess.kill(process);
    }

    /** The end of what the process wrote to its standard error. */
    String lastWords() {
        try {
            List<String> lines =
                    new String(Files.readAllBytes(log), UTF_8).lines().toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_WORDS_LINES), lines.size()));
        } catch (IOException e) {
            return "";
        }
    }

    private static List<WorkspaceFolder> openProjects() {
        return Stream.of(ResourcesPlugin.getWorkspace().getRoot().getProjects())
                .filter(IProject::isOpen)
                .flatMap(project -> Stream.ofNullable(project.getLocation())
                        .map(location ->
                                new WorkspaceFolder(location.toPath().toUri().toString(), project.getName())))
                .toList();
    }

    private static List<WorkspaceFolder> without(List<WorkspaceFolder> folders, List<WorkspaceFolder> others) {
        return folders.stream().filter(folder -> !others.contains(folder)).toList();
    }
}
