package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Talks JSON-RPC to the server, as an editor does. */
@Timeout(60)
class LanguageServerTest {
    private static final String UNTITLED = "untitled:Untitled-1";

    private OutputStream toServer;
    private InputStream fromServer;
    private CompletableFuture<Integer> status;
    private int version;

    @BeforeEach
    void start() throws IOException {
        Pipe in = Pipe.open();
        Pipe out = Pipe.open();
        toServer = Channels.newOutputStream(in.sink());
        fromServer = Channels.newInputStream(out.source());
        status = CompletableFuture.supplyAsync(() -> MgLanguageServer.serve(
                Channels.newInputStream(in.source()), Channels.newOutputStream(out.sink()), Path.of("target")));
        JsonElement result = request("initialize", JsonParser.parseString("{\"rootUri\": null, \"capabilities\": {}}"));
        assertThat(result.getAsJsonObject()
                        .getAsJsonObject("capabilities")
                        .get("hoverProvider")
                        .getAsBoolean())
                .isTrue();
    }

    @AfterEach
    void stop() throws IOException {
        toServer.close();
    }

    @Test
    void diagnosticsFollowEachEdit() throws IOException {
        assertThat(open(UNTITLED, "let a = [[1, 2, 3]]\r\nprint \"😀\", a * a\r\n"))
                .isEmpty();

        JsonObject error = edit(UNTITLED, 1, 14, 15, "@").get(0).getAsJsonObject();
        assertThat(error.get("message").getAsString())
                .startsWith("cannot multiply (matmul) shapes 1x3 and 1x3: inner dimensions differ");
        assertThat(error.get("code").getAsString()).isEqualTo("matmul-shapes");
        assertThat(error.get("range")).isEqualTo(new Gson().toJsonTree(range(1, 12, 17)));
        assertThat(error.getAsJsonArray("relatedInformation")).hasSize(2);

        assertThat(edit(UNTITLED, 1, 16, 999, "transpose(a)")).isEmpty();
    }

    @Test
    void anErrorAtTheEndOfALineHasSomethingToUnderline() throws IOException {
        assertThat(open(UNTITLED, "print [1] +\n").get(0).getAsJsonObject().get("range"))
                .isEqualTo(new Gson().toJsonTree(range(0, 10, 11)));
    }

    @Test
    void hoverShowsShapesWhileTheFileHasErrors() throws IOException {
        open(UNTITLED, """
                # Doubles <b>it</b>, as `2 * a`.
                def twice(a: tensor[n x 3]) = a + a
                print nothing +
                let b = transpose(twice(ones(2, 3))) @ ones(2, 5)
                """);
        assertThat(hover(1, 30)).isEqualTo("```mg\na: tensor[n x 3]\n```");
        assertThat(hover(3, 4)).contains("b: tensor[3x5]");
        assertThat(hover(3, 37)).contains("transpose(twice(ones(2, 3))) @ ones(2, 5): tensor[3x5]");
        assertThat(hover(3, 10)).contains("transpose(a)", "The last two axes swapped.");
        assertThat(hover(3, 19))
                .contains("twice(a: tensor[n x 3]) -> tensor[n x 3]", "Doubles \\<b\\>it\\</b\\>, as `2 * a`.");
        assertThat(hover(2, 8)).isEmpty();
        assertThat(hover(99, 99)).isEmpty();
    }

    @Test
    void aLooseFileSeesItsDataAndItsUnsavedImports(@TempDir Path temporary) throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("with space"));
        Files.writeString(folder.resolve("t.csv"), "1,2\n3,4\n5,6\n");
        String library = Files.writeString(folder.resolve("lib.mg"), "def f(a: tensor[3x2]) = a")
                .toUri()
                .toString();
        String main = folder.resolve("main.mg").toUri().toString();
        assertThat(open(main, "import \"lib.mg\"\nprint f(load(\"t.csv\"))")).isEmpty();

        open(library, "def f(a: tensor[9x2]) = a");
        assertThat(diagnostics(main).toString()).contains("argument shape 3x2 does not fit parameter 9x2", library);
    }

    @Test
    void aRequestThatFailsGetsAPlainErrorAndHarmsNoOther() throws IOException {
        send(Map.of("id", 1, "method", "textDocument/completion", "params", Map.of()));
        assertThat(receive(message -> message.has("id"))
                        .getAsJsonObject("error")
                        .get("code")
                        .getAsInt())
                .isEqualTo(-32601);
        send(Map.of("id", 2, "method", "textDocument/hover", "params", Map.of()));
        assertThat(receive(message -> message.has("id")).get("error").toString())
                .doesNotContain("\\tat ");
        assertThat(open(UNTITLED, "print a")).hasSize(1);
    }

    @Test
    void closingAFileClearsItsDiagnostics() throws IOException {
        assertThat(open(UNTITLED, "print a")).hasSize(1);
        send(Map.of("method", "textDocument/didClose", "params", Map.of("textDocument", Map.of("uri", UNTITLED))));
        assertThat(diagnostics(UNTITLED)).isEmpty();
    }

    @Test
    void endsWithStatusZeroAfterAShutdown() throws IOException {
        send(Map.of("id", 1, "method", "shutdown"));
        receive(message -> message.has("id"));
        send(Map.of("method", "exit"));
        assertThat(status.join()).isZero();
    }

    @Test
    void endsWhenTheEditorGoesAway() throws IOException {
        toServer.close();
        assertThat(status.join()).isEqualTo(1);
    }

    private JsonArray open(String uri, String text) throws IOException {
        Map<String, Object> document = Map.of("uri", uri, "languageId", "mg", "version", ++version, "text", text);
        send(Map.of("method", "textDocument/didOpen", "params", Map.of("textDocument", document)));
        return diagnostics(uri);
    }

    private JsonArray edit(String uri, int line, int from, int to, String text) throws IOException {
        send(Map.of(
                "method",
                "textDocument/didChange",
                "params",
                Map.of(
                        "textDocument", Map.of("uri", uri, "version", ++version),
                        "contentChanges", List.of(Map.of("range", range(line, from, to), "text", text)))));
        return diagnostics(uri);
    }

    private String hover(int line, int character) throws IOException {
        JsonElement hover = request(
                "textDocument/hover",
                Map.of("textDocument", Map.of("uri", UNTITLED), "position", position(line, character)));
        return hover.isJsonNull()
                ? ""
                : hover.getAsJsonObject()
                        .getAsJsonObject("contents")
                        .get("value")
                        .getAsString();
    }

    private static Map<String, Object> range(int line, int from, int to) {
        return Map.of("start", position(line, from), "end", position(line, to));
    }

    private static Map<String, Object> position(int line, int character) {
        return Map.of("line", line, "character", character);
    }

    private JsonArray diagnostics(String uri) throws IOException {
        return receive(message -> message.has("params")
                        && message.getAsJsonObject("params")
                                .get("uri")
                                .getAsString()
                                .equals(uri))
                .getAsJsonObject("params")
                .getAsJsonArray("diagnostics");
    }

    private JsonElement request(String method, Object parameters) throws IOException {
        send(Map.of("id", 1, "method", method, "params", parameters));
        return receive(message -> message.has("id")).get("result");
    }

    private void send(Map<String, Object> message) throws IOException {
        JsonObject json = new Gson().toJsonTree(message).getAsJsonObject();
        json.addProperty("jsonrpc", "2.0");
        byte[] body = json.toString().getBytes(UTF_8);
        toServer.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
        toServer.write(body);
    }

    private JsonObject receive(Predicate<JsonObject> wanted) throws IOException {
        while (true) {
            StringBuilder header = new StringBuilder();
            while (header.indexOf("\r\n\r\n") < 0) {
                header.append((char) fromServer.read());
            }
            byte[] body =
                    fromServer.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
            JsonObject message = JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
            if (wanted.test(message)) {
                return message;
            }
        }
    }
}
