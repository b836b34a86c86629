package org.mg.tests.debug;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.mg.tests.support.Run;

/** With the language server in a process of its own, as an editor has it. */
@Tag("slow")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveValuesTest {
    interface Server extends LanguageServer {
        @JsonNotification("mg/live")
        void live(Map<String, Object> parameters);
    }

    /** It takes no notice of what the server sends. */
    static final class Editor {
        @JsonNotification("textDocument/publishDiagnostics")
        public void diagnosed(PublishDiagnosticsParams diagnostics) {}
    }

    @TempDir
    Path folder;

    private Process process;
    private Server server;
    private String uri;
    private int version;

    @BeforeEach
    void start() throws IOException {
        process = new ProcessBuilder(Run.childCommand("lsp"))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Launcher<Server> launcher = Launcher.createLauncher(
                new Editor(), Server.class, process.getInputStream(), process.getOutputStream());
        var _ = launcher.startListening();
        server = launcher.getRemoteProxy();
        InitializeParams greeting = new InitializeParams();
        greeting.setCapabilities(new ClientCapabilities());
        server.initialize(greeting).join();
        uri = folder.resolve("never saved.mg").toUri().toString();
        server.getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "mg", 0, "let a = [1]")));
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    private void type(String text) {
        server.getTextDocumentService()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri, ++version),
                        List.of(new TextDocumentContentChangeEvent(text))));
    }

    /** Each as its line, from 1, and its text. */
    private List<String> values() {
        var all = new InlayHintParams(
                new TextDocumentIdentifier(uri), new Range(new Position(0, 0), new Position(99, 0)));
        return server.getTextDocumentService().inlayHint(all).join().stream()
                .filter(hint -> hint.getLabel().getLeft().startsWith("▸"))
                .map(hint -> (hint.getPosition().getLine() + 1)
                        + hint.getLabel().getLeft().substring(1))
                .toList();
    }

    private List<String> awaitValue(String piece) throws InterruptedException {
        while (!String.join("\n", values()).contains(piece)) {
            Thread.sleep(50);
        }
        return values();
    }

    @Test
    void valuesFollowTheTextOnlyWhileTheyAreOnAndNothingIsSaved() throws InterruptedException {
        assertThat(values()).isEmpty();
        assertThat(process.children()).isEmpty();

        server.live(Map.of("textDocument", Map.of("uri", uri)));
        type("""
                let count = 5
                let w = arange(count)
                for step in range(3) {
                  let w = w * 2
                }
                let p = {w, loss: sum(w)}
                save "out.npy", w
                print w[sum(w)]
                """);
        assertThat(awaitValue("stopped"))
                .containsExactly(
                        "2 0 to 4, mean 2",
                        "4 0 to 32, mean 16  ▁▃█",
                        "6 {w: 0 to 32, mean 16; loss: 80}",
                        "8 stopped: mg.index: an index is out of range or not a whole number");
        assertThat(folder).isEmptyDirectory();

        List<ProcessHandle> workers = process.children().toList();
        server.live(Map.of());
        assertThat(workers).isNotEmpty().allSatisfy(worker -> worker.onExit().join());
        assertThat(values()).isEmpty();
    }

    @Test
    void aRunEndsAtItsCapsAtAnEditAndWithTheServer() throws InterruptedException {
        String endless = "let n = [0]\nwhile true {\n  let n = n + 1\n}\n";
        server.live(Map.of("textDocument", Map.of("uri", uri)));
        type(endless);
        assertThat(awaitValue("stopped: it ran for 10 seconds"))
                .contains("1 [0]")
                .anyMatch(value -> value.matches("3 \\[\\d+] .*█"));

        type("let small = [7]\nlet huge = uniform(1, 20000, 20000)\n");
        assertThat(awaitValue("stopped")).containsExactly("1 [7]", "2 stopped: mg.alloc: not enough memory");

        type(endless);
        awaitValue("█");
        ProcessHandle interrupted = process.children().findAny().orElseThrow();
        type("\n" + endless);
        interrupted.onExit().join();
        awaitValue("█");
        ProcessHandle orphan = process.children().findAny().orElseThrow();
        process.destroyForcibly();
        // One that nobody has reaped yet has no command.
        while (orphan.isAlive() && orphan.info().command().isPresent()) {
            Thread.sleep(50);
        }
    }
}
