package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's life, and what clients may do to it. */
class LanguageServerTest extends EditorTest {
    static final List<String> FEATURES = List.of(
            "hover",
            "completion",
            "signatureHelp",
            "definition",
            "references",
            "documentHighlight",
            "documentSymbol",
            "foldingRange",
            "formatting",
            "semanticTokens/full",
            "semanticTokens/range",
            "inlayHint",
            "codeAction",
            "codeLens");

    @Test
    void servesAnUnsavedFileWithNoRootInPlainText() throws IOException {
        try (TestConnection other = new TestConnection(cache)) {
            other.result("initialize", JsonParser.parseString("""
                    {"rootUri": null, "capabilities": {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}}"""));
            TestDocument buffer = new TestDocument(other, "untitled:Untitled-1", "# <b>\nlet ¦a = [1]\nprint a");

            assertThat(buffer.diagnostics()).isEmpty();
            assertThat(Json.text(buffer.ask("hover"), "contents.value")).isEqualTo("a: tensor[1]\n\n<b>");
        }
    }

    @Test
    void badMessagesGetPlainErrorsAndHarmNoOther() {
        server.send("{ this is not JSON");
        server.notify("textDocument/didChange", Map.of());
        assertThat(server.error("textDocument/moniker", open("").parameters())).startsWith("-32601");
        assertThat(server.error("textDocument/hover", Map.of()))
                .startsWith("-3260")
                .doesNotContain("Exception");
        server.send(Map.of("id", 99, "method", "mg/view"));
        assertThat(Json.number(server.response(99), "error.code")).isEqualTo(-32602);

        assertThat(server.error("mg/view", Map.of("textDocument", Map.of(), "stage", "mg")))
                .startsWith("-32602");
        assertThat(open("other.mg", "print a").diagnostics()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id": 7, "method": "textDocu                                 | -32700
            []                                                            | -32600
            {"id": 7, "method": []}                                       | -32600
            {"id": 7, "method": "textDocument/hover", "params": {"position": {"line": "%"}}} | -32602
            {"jsonrpc": "2.0", "id": 7, "method": "initialize"}                             | -32602
            """)
    void aMessageThatCannotBeReadIsAnswered(String text, int code) {
        server.send(text);
        assertThat(Json.number(server.receive(message -> message.has("error")), "error.code"))
                .isEqualTo(code);
    }

    @Test
    void everyRequestCopesWithPositionsOutsideTheText() {
        TestDocument buffer = open("let a = [1]\nprint a");
        Map<String, Object> before = Map.of("line", -1, "character", -5);
        Map<String, Object> beyond = Map.of("line", 99, "character", Integer.MAX_VALUE);

        for (String feature : FEATURES) {
            assertThat(buffer.ask(feature, "position", before, "range", Map.of("start", before, "end", beyond)))
                    .isNotNull();
            assertThat(buffer.ask(feature, "position", beyond, "range", Map.of("start", beyond, "end", before)))
                    .isNotNull();
            assertThat(buffer.ask(feature, "textDocument", Map.of("uri", "file:///not/open.mg"))
                            .isJsonNull())
                    .isTrue();
        }
    }

    @Test
    void aRequestIsAnsweredForTheTextThatItWasAbout() {
        TestDocument buffer = open("print   [1]");
        int id = server.ask("textDocument/formatting", buffer.parameters());
        buffer.replace("   ", " ");

        assertThat(Json.list(server.response(id), "result")).hasSize(2);
    }

    @Test
    void refusesRequestsAfterAShutdownAndEndsWithStatusZero() {
        server.send(Map.of("id", 99, "method", "shutdown"));
        server.response(99);
        assertThat(server.error("textDocument/hover", open("").parameters())).startsWith("-32600");
        server.send(Map.of("method", "exit"));

        assertThat(server.status()).isZero();
    }

    @Test
    void endsWhenTheEditorGoesAway() throws IOException {
        server.close();

        assertThat(server.status()).isEqualTo(1);
    }
}
