package org.mg.dsl.ide;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewsTest extends EditorTest {
    private static final String SOURCE = """
            def f(a: tensor[n x 64], b: tensor[n x 64]) {
              let gap = a - b
              return sqrt(gap) * a / b
            }
            def g(a: tensor[n x 64], b: tensor[n x 64]) = sqrt(a - b) * a / b
            """;

    /** The second def shares the kernel of the first. */
    @ParameterizedTest
    @CsvSource({
        "mlir, false, mg.sub, mg.div",
        "mg, false, mg.sub, mg.div",
        "structured, false, arith.subf, arith.divf",
        "loops, false, sub .*: f64, div .*: f64",
        "gpu, false, sub .*: f64, div .*: f64",
        "llvm, false, fsub, fdiv",
        "llvm, true, fsub, fdiv",
        "asm, false, sub[ps]d, div[ps]d",
        "ptx, false, sub.rn.f64, div.rn.f64"
    })
    void eachOperationLinksToItsOwnInstructions(String stage, boolean optimized, String subtracts, String divides) {
        TestDocument buffer = open(SOURCE);
        JsonElement view = view(buffer, stage, Map.of("optimized", optimized));

        for (int line : List.of(2, 5)) {
            assertThat(linked(buffer, view, "a - b", line))
                    .containsPattern(subtracts)
                    .doesNotContainPattern(divides);
        }
        assertThat(linked(buffer, view, "sqrt(gap) * a / b", 3)).containsPattern(divides);
        assertThat(Json.text(view, "text")).doesNotContain("!dbg", ".loc\t", "!DI");
    }

    @Test
    void anImportedDefLinksToItsCall() throws IOException {
        write("lib.mg", "def halve(a) = a / 3");
        TestDocument buffer = open("import \"lib.mg\"\ndef f(a: tensor[n]) = halve(a) + 1");

        assertThat(linked(buffer, view(buffer, "ptx", Map.of()), "halve(a)", 2)).contains("div.rn.f64");
    }

    @Test
    void followsThePrecision() {
        TestDocument buffer = open("precision f64\ndef f(a: tensor[n]) = a / 3");
        assertThat(Json.text(view(buffer, "ptx", Map.of()), "text")).contains("div.rn.f64");

        assertThat(Json.text(view(buffer.replace("f64", "f32"), "ptx", Map.of()), "text"))
                .contains("div.rn.f32")
                .doesNotContain("div.rn.f64");
    }

    @Test
    void followsUnsavedEditsAndFailsWhileThereIsAnError() {
        TestDocument buffer = open(SOURCE);
        assertThat(Json.text(view(buffer, "ptx", Map.of("arch", "sm_90")), "text"))
                .contains(".target sm_90")
                .doesNotContain("add.rn.f64");

        buffer.replace("a - b", "a + c");
        assertThat(server.error("mg/view", buffer.parameters("stage", "ptx")))
                .isEqualTo("-32803 line 2: unknown name 'c'");

        JsonElement view = view(buffer.replace("a + c", "a + b"), "ptx", Map.of());
        assertThat(Json.text(view, "text")).contains(".target sm_80", "add.rn.f64");
        assertThat(Json.number(view, "version")).isEqualTo(3);
    }

    @Test
    void kernelsFollowTheOptionsAndKeepTheirLinksBelowTheirHeaders() {
        TestDocument buffer = open("def f(a: tensor[n]) = -a\ndef g(a: tensor[n]) = a / 3");
        JsonElement view = view(buffer, "ptx", Map.of("indexBits", 32, "kernelAbi", "descriptor"));

        assertThat(Json.text(view, "text")).contains("// g_kernel_0: elementwise", "i32    its stride 0");
        assertThat(linked(buffer, view, "a / 3", 2)).contains("div.rn.f64").doesNotContain("neg.f64");
        assertThat(server.error("mg/view", buffer.parameters("stage", "ptx", "options", Map.of("indexBits", 16))))
                .contains("[32, 64]");
    }

    @Test
    void namesTheChoicesThatThereAre() {
        TestDocument buffer = open("");

        assertThat(server.error("mg/view", buffer.parameters("stage", "cobol")))
                .startsWith("-32602 unknown stage 'cobol'")
                .contains("ptx");
        assertThat(server.error("mg/view", buffer.parameters("stage", "ptx", "options", Map.of("arch", "sm_1"))))
                .contains("sm_120");
        assertThat(Json.text(view(buffer, "ptx", Map.of()), "text")).contains(".target");
    }

    @Test
    void aLongCompileDelaysNoDiagnosticsAndCanBeCancelled() {
        TestDocument slow = open("let x = uniform(1, 2)\nlet y0 = sum(sin(x) * exp(x))\n"
                + IntStream.range(0, 14)
                        .mapToObj(i -> "let y%d = sum(sin(grad(y%d, x)))\n".formatted(i + 1, i))
                        .collect(joining())
                + "print y14");
        List<Integer> ids = Stream.generate(() -> server.ask("mg/view", slow.parameters("stage", "asm")))
                .limit(2)
                .toList();

        TestDocument other = open("other.mg", "print a");
        assertThat(other.diagnostics()).hasSize(1);
        ids.forEach(id -> server.notify("$/cancelRequest", Map.of("id", id)));

        ids.forEach(
                id -> assertThat(Json.number(server.response(id), "error.code")).isEqualTo(-32800));
        assertThat(Json.text(view(other.replace("a", "[1]"), "mg", Map.of()), "text"))
                .contains("mg.print");
    }

    private JsonElement view(TestDocument buffer, String stage, Map<String, Object> options) {
        return server.result("mg/view", buffer.parameters("stage", stage, "options", options));
    }

    /** The lines of the view that this source, on a line that counts from 1, is linked to. */
    private static String linked(TestDocument buffer, JsonElement view, String source, int line) {
        List<String> lines = Json.text(view, "text").lines().toList();
        return Json.list(view, "links").stream()
                .filter(link -> buffer.span(Json.at(link, "source")).text().equals(source)
                        && Json.number(link, "source.start.line") == line - 1)
                .flatMap(link ->
                        lines.subList(Json.number(link, "firstLine"), Json.number(link, "lastLine") + 1).stream())
                .collect(joining("\n"));
    }
}
