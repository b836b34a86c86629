package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.util.Each;

/** What the editor shows of a file. Each file has an error, which must not get in the way. */
class ShowingTest extends EditorTest {
    private static final String MODEL = """
            import "a.mg"
            import "b.mg"
            # Doubles <b>it</b>,
            # as `2 * a`.
            def twice(a: tensor[n x 3]) = a + a
            def first(v) {
              return v[0]
            }
            print nothing +
            # Weights.
            let w = transpose(twice(ones(2, 3))) @ ones(2, 5)
            let k = 2 * 3.5
            for i in range(3) {
              let w = w + first(w[0]) * i
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            = ¦a + a     | a: tensor[n x 3]⏎```
            [¦n x        | n: size n
            ¦w = tr      | w: tensor[3x5]⏎```⏎⏎Weights.
            = ¦w +       | w: tensor[3x5]⏎```⏎⏎Weights.
            ) ¦@         | transpose(twice(ones(2, 3))) @ ones(2, 5): tensor[3x5]⏎```⏎⏎60 FLOPs, 248 bytes, 0.242 FLOPs per byte
            ¦transpose   | transpose(a)⏎transpose(twice(ones(2, 3))): tensor[3x2]⏎```⏎⏎The last two axes swapped.
            ¦twice(ones  | twice(a: tensor[n x 3]) -> tensor[n x 3]
            ¦twice(a     | Doubles \\<b\\>it\\</b\\>,⏎as `2 * a`.
            2 ¦* 3.5     | 2 * 3.5: number 7
            return ¦v    | v: tensor[5]
            """)
    void hover(String place, String expected) {
        assertThat(hover(MODEL.replace(place.replace("¦", ""), place))).contains(lines(expected));
    }

    @Test
    void hoverCountsTheWorkOfNamedAndLargeProducts() {
        assertThat(hover("def f(a: tensor[m x k], b: tensor[k x 4]) = a ¦@ b"))
                .contains("`8*m*k` FLOPs, `8*m*k+32*m+32*k` bytes");
        assertThat(hover("let a = ones(1024, 1024)\nprint ¦einsum(\"ik,kj->ij\", a, a)"))
                .contains("2,147,483,648 FLOPs (2.1 GFLOP), 25,165,824 bytes (25.2 MB), 85.3 FLOPs per byte");
        assertThat(hover("precision f32\nprint eye(2) ¦@ eye(2)")).contains("16 FLOPs, 48 bytes");
        assertThat(hover("print ¦nothing")).isEmpty();
    }

    @Test
    void hoverSaysThatRowLabelsAreLeftOut() throws IOException {
        write("labelled.csv", ",a\n0,1.5");
        write("plain.csv", "n,a\n0,1.5");
        assertThat(List.of(
                        "print ¦load(\"labelled.csv\")",
                        "print load(\"¦labelled.csv\")",
                        "let t = load(\"labelled.csv\")\nprint ¦t",
                        "let ¦t: tensor[1 x 1] = load(\"labelled.csv\")"))
                .allSatisfy(
                        marked -> assertThat(hover(marked)).contains("tensor[1x1]", "first column labels the rows"));
        assertThat(hover("print ¦load(\"plain.csv\")")).contains("tensor[1x2]").doesNotContain("labels");
    }

    private String hover(String marked) {
        return Json.text(open(marked).ask("hover"), "contents.value");
    }

    @Test
    void hintsGiveTheShapesThatAreNotWritten() {
        TestDocument buffer = open(MODEL);

        List<JsonElement> hints = buffer.list("inlayHint", "range", buffer.range(0, MODEL.length()));

        assertThat(hints)
                .extracting(hint -> {
                    int at = buffer.offset(Json.at(hint, "position"));
                    return MODEL.substring(at - 3, at) + Json.text(hint, "label");
                })
                .containsExactly(
                        "3])-> tensor[n x 3]",
                        "t(v: [5]",
                        "(v)-> []",
                        "t w: tensor[3x5]",
                        "t k: number 7",
                        "t w: tensor[3x5]");
        assertThat(buffer.after(Json.list(hints.getFirst(), "textEdits"))).contains("3]) -> tensor[n x 3] = a + a");
        assertThat(buffer.list("inlayHint", "range", buffer.range(MODEL.indexOf("let k"), MODEL.indexOf("for"))))
                .hasSize(1);
    }

    @Test
    void theOutlineNestsAndHasShapes() {
        List<JsonElement> symbols = open(MODEL).list("documentSymbol");

        assertThat(Json.texts(symbols, "name")).containsExactly("twice", "first", "w", "k", "for i");
        assertThat(Json.texts(symbols, "detail"))
                .startsWith("(a: tensor[n x 3]) -> tensor[n x 3]", "(v)", "tensor[3x5]");
        assertThat(Json.text(symbols.getLast(), "children.0.name")).isEqualTo("w");
    }

    @Test
    void workspaceSymbolsComeFromOpenAndClosedFiles() throws IOException {
        String closed = write("lib/other.mg", "def the_width(a) = a\ndef height(a) = a");
        write(".hidden/other.mg", "def twin(a) = a");
        TestDocument buffer = open(MODEL);

        List<JsonElement> found = Json.list(server.result("workspace/symbol", Map.of("query", "TWi")), "");

        assertThat(Json.texts(found, "name")).containsExactly("twice", "the_width");
        assertThat(Json.texts(found, "location.uri")).containsExactly(buffer.uri(), closed);
    }

    @Test
    void foldsBlocksCommentsImportsAndLongStatements() {
        assertThat(open(MODEL + "print [[1],\n  [2]]").list("foldingRange"))
                .extracting(fold ->
                        Json.text(fold, "startLine") + "-" + Json.text(fold, "endLine") + Json.text(fold, "kind"))
                .containsExactlyInAnyOrder("0-1imports", "2-3comment", "5-6", "12-13", "15-16");
    }

    @Test
    void lensesStandOnTypedDefsAndOnTheTopLevel() {
        assertThat(open(MODEL).list("codeLens"))
                .extracting(lens -> Json.text(lens, "range.start.line") + " " + Json.text(lens, "command.title") + " "
                        + Json.text(lens, "command.command"))
                .containsExactly(
                        "8 Run mg.run",
                        "8 LLVM IR mg.showLlvm",
                        "8 PTX mg.showPtx",
                        "4 LLVM IR mg.showLlvm",
                        "4 PTX mg.showPtx");
    }

    @Test
    void semanticTokensTellDimensionsAndCarriedNamesApart() {
        TestDocument buffer =
                open("def f(a: tensor[n]) = exp(a)\nlet é = 0\nprint (\nfor i in range(2) {\n  let é = é + i\n}");
        int function = 0, variable = 1, parameter = 2, dimension = 3;
        int declared = 1, builtIn = 2, carried = 4;

        assertThat(Lists.partition(
                        Each.map(Json.list(buffer.ask("semanticTokens/full"), "data"), JsonElement::getAsInt), 5))
                .containsExactly(
                        List.of(0, 4, 1, function, declared),
                        List.of(0, 2, 1, parameter, declared),
                        List.of(0, 10, 1, dimension, declared),
                        List.of(0, 6, 3, function, builtIn),
                        List.of(0, 4, 1, parameter, 0),
                        List.of(1, 4, 1, variable, declared | carried),
                        List.of(2, 4, 1, variable, declared),
                        List.of(1, 6, 1, variable, declared | carried),
                        List.of(0, 4, 1, variable, carried),
                        List.of(0, 4, 1, variable, 0));
        assertThat(Json.list(buffer.ask("semanticTokens/range", "range", buffer.range(0, 8)), "data"))
                .hasSize(10);
    }

    @Test
    void formattingPassesOverABrokenStatement() {
        TestDocument buffer = open("let  a=[1,2]  # kept\nprint a  +\nprint(a)");

        assertThat(buffer.after(buffer.list("formatting")))
                .isEqualTo("let a = [1, 2]  # kept\nprint a  +\nprint (a)\n");
    }

    @Test
    void aGenericDefsHintsAreShortAndTheirTooltipsComplete() {
        TestDocument buffer = open("def f(a, k) = a * k\nprint f(ones(200, 3), 2), f(ones(7), 2)");
        List<JsonElement> hints =
                buffer.list("inlayHint", "range", buffer.range(0, buffer.text().length()));

        assertThat(Json.texts(hints, "label")).containsExactly(": [200x3] | …", ": 2", "-> [200x3] | …");
        assertThat(Json.text(hints.getFirst(), "tooltip")).isEqualTo(": tensor[200x3] | tensor[7]");
    }
}
