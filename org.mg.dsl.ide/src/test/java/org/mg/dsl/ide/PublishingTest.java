package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublishingTest extends EditorTest {
    @Test
    void diagnosticsFollowEachEdit() throws IOException {
        TestDocument buffer = open("let a = [[1, 2, 3]]\r\nprint \"😀\", a * a\r\n");
        assertThat(buffer.diagnostics()).isEmpty();

        JsonElement error = buffer.replace("*", "@").diagnostics().getFirst();

        assertThat(Json.text(error, "message")).startsWith("cannot multiply (matmul) shapes 1x3 and 1x3");
        assertThat(Json.text(error, "code")).isEqualTo("matmul-shapes");
        assertThat(Json.number(error, "range.start.character")).isEqualTo(12);
        assertThat(buffer.span(Json.at(error, "range")).text()).isEqualTo("a @ a");
        assertThat(Json.texts(Json.list(error, "relatedInformation"), "message"))
                .containsExactly("1x3", "1x3");
        URI link = URI.create(Json.text(error, "codeDescription.href"));
        assertThat(Files.readString(Path.of(link.getPath()))).startsWith("### matmul-shapes\n");
        assertThat(buffer.replace("@ a", "@ transpose(a)").diagnostics()).isEmpty();
    }

    @Test
    void anErrorAtTheEndOfALineHasSomethingToUnderline() {
        TestDocument buffer = open("print [1] +\n");

        assertThat(buffer.marking(buffer.diagnostics())).isEqualTo("print [1] «+»\n");
    }

    @Test
    void anImporterSeesUnsavedTextUntilThatIsClosed() throws IOException {
        write("lib.mg", "def f(a: tensor[3x2]) = a");
        TestDocument main = open("import \"lib.mg\"\nprint f(ones(3, 2))");
        assertThat(main.diagnostics()).isEmpty();

        TestDocument library = open("lib.mg", "def f(a: tensor[9x2]) = a");
        assertThat(main.diagnostics().toString())
                .contains("argument shape 3x2 does not fit parameter 9x2", library.uri());

        server.notify("textDocument/didClose", library.parameters());
        assertThat(main.diagnostics()).isEmpty();
    }

    @Test
    void changesOnDiskAreNoticedWithoutBeingTold() throws IOException {
        TestDocument main = open("import \"lib.mg\"\nprint f(load(\"t.csv\"))");
        assertThat(main.diagnostics()).hasSize(2);

        write("lib.mg", "def f(a: tensor[3x2]) = a");
        write("t.csv", "1,2\n3,4\n");
        awaitMessages(main, List.of("argument shape 2x2 does not fit parameter 3x2"));

        write("t.csv", "1,2\n3,4\n5,6\n");
        awaitMessages(main, List.of());
    }

    /** The server may also see a file half written. */
    private static void awaitMessages(TestDocument buffer, List<String> wanted) {
        assertThat(Stream.generate(buffer::diagnostics)
                        .map(found -> Json.texts(found, "message"))
                        .anyMatch(wanted::equals))
                .isTrue();
    }

    @Test
    void closingAFileClearsItsDiagnostics() {
        TestDocument buffer = open("print a");
        assertThat(buffer.diagnostics()).hasSize(1);

        server.notify("textDocument/didClose", buffer.parameters());

        assertThat(Json.list(server.receive(message -> message.has("params")), "params.diagnostics"))
                .isEmpty();
    }
}
