package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.mg.dsl.source.Problem;

/** The protocol's rules for the start, and for a client that declares nothing. */
class ProtocolTest extends EditorTest {
    private static final Map<String, Object> PLAIN = Map.of("capabilities", Map.of());

    @Test
    void nothingIsServedBeforeInitialize() throws IOException {
        try (TestConnection early = new TestConnection(cache)) {
            TestDocument dropped = new TestDocument(early, "untitled:1", "print [1]");
            assertThat(early.error("textDocument/hover", dropped.parameters())).startsWith("-32002");

            early.result("initialize", PLAIN);
            assertThat(dropped.ask("documentSymbol").isJsonNull()).isTrue();
        }
    }

    @Test
    void aPlainClientGetsThePlainForms() throws IOException {
        try (TestConnection plain = new TestConnection(cache)) {
            JsonElement offered = Json.at(plain.result("initialize", PLAIN), "capabilities");
            TestDocument buffer =
                    new TestDocument(plain, "untitled:1", "def f(a, b) {\n  let c = a\n  return f2(c, minimum(¦))\n}");

            assertThat(Json.text(offered, "renameProvider")).isEqualTo("true");
            assertThat(Json.text(offered, "codeActionProvider")).isEqualTo("true");
            assertThat(Json.texts(buffer.list("documentSymbol"), "containerName"))
                    .containsExactly("", "f");
            assertThat(Json.texts(buffer.list("documentSymbol"), "location.uri"))
                    .containsOnly("untitled:1");
            assertThat(Json.text(buffer.ask("signatureHelp"), "signatures.0.parameters.1.label"))
                    .isEqualTo("b");
            assertThat(buffer.ask("completion").toString())
                    .contains("\"newText\":\"relu\"")
                    .doesNotContain("labelDetails");
        }
    }

    @Test
    void aPlainClientGetsAFixAsACommand() throws IOException {
        try (TestConnection plain = new TestConnection(cache)) {
            plain.result("initialize", PLAIN);
            TestDocument buffer = new TestDocument(plain, "untitled:1", "print ¦[[1]].T");

            int id = plain.ask(
                    "workspace/executeCommand", buffer.list("codeAction").getFirst());
            JsonObject request =
                    plain.receive(message -> Json.text(message, "method").equals("workspace/applyEdit"));
            plain.send(Map.of("id", request.get("id"), "result", Map.of("applied", true)));

            assertThat(buffer.after(Json.at(request, "params.edit"))).isEqualTo("print transpose([[1]])");
            assertThat(Json.text(plain.response(id), "result")).isEqualTo("true");
            assertThat(plain.error("workspace/executeCommand", Map.of("command", "other")))
                    .startsWith("-32602");
        }
    }

    @Test
    void aUriMayHoldWhatItShouldEscape() throws IOException {
        write("run [1] {100%}/lib.mg", "def f(a) = a");

        assertThat(new TestDocument(server, folder.toUri() + "run [1] {100%}/main.mg", "import \"lib.mg\"\nprint f(1)")
                        .diagnostics())
                .isEmpty();
    }

    @Test
    void endsWithTheEditorsProcess() throws IOException {
        Process editor = new ProcessBuilder("cat").start();
        try (TestConnection other = new TestConnection(cache, Optional.of(editor.toHandle()))) {
            other.result("initialize", PLAIN);
            editor.destroy();

            assertThat(other.status()).isEqualTo(1);
        }
    }

    @Test
    void eachCodeLinksToItsOwnExplanation() throws IOException {
        for (Problem problem : Problem.values()) {
            assertThat(Files.readString(Path.of(URI.create(new ShippedFiles(cache).linkTo(problem)))))
                    .startsWith("### " + problem.code() + "\n")
                    .doesNotContain("\n##", ".md");
        }
    }
}
