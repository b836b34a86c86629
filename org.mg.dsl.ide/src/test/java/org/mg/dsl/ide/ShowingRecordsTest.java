package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the editor shows of types, records, params, branches, lambdas and tests. */
class ShowingRecordsTest extends EditorTest {
    private static final String MODEL = """
            # A layer.
            type Layer = {
              w: tensor[d x 2],
              b: tensor[2],
            }
            # The step.
            param rate = 0.5
            def same(p: Layer) -> Layer = p
            let layer = {w: ones(3, 2), b: ones(2)}
            let net = {first: layer, second: layer,
              last: {
                scale: rate,
              },
            }
            # Rows.
            let rows = map(r => r * 2, same(layer).w)
            if sum(rows) > 1 {
              let t = 1
            } else if rate {
              print f"{net.last.scale:.2f}"
            } else {
              print net
            }
            test "it" {
              let k = rate
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            p: ¦Layer    | type Layer = {⏎  w: tensor[d x 2],⏎  b: tensor[2],⏎}⏎```⏎⏎A layer.
            k = ¦rate    | rate: tensor[]⏎```⏎⏎The step.
            ¦same(p      | same(p: Layer) -> Layer⏎```
            {¦w: ones    | w: tensor[3x2]⏎```
            layer).¦w    | same(layer).w: tensor[3x2]⏎```
            => ¦r *      | r: tensor[2]⏎```
            last.¦scale  | net.last.scale: tensor[]⏎```
            print ¦net   | net: {⏎  first: {w: tensor[3x2], b: tensor[2]},⏎  second: {w: tensor[3x2], b: tensor[2]},⏎  last: {scale: tensor[]},⏎}⏎```
            """)
    void hover(String place, String expected) {
        assertThat(Json.text(open(MODEL.replace(place.replace("¦", ""), place)).ask("hover"), "contents.value"))
                .isEqualTo("```mg\n" + lines(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print t.¦species     | t.species: text[3]        | A column of text with 2 values; none missing. It starts: Gentoo, Adelie, Gentoo
            print t["wing ¦span"] | t["wing span"]: tensor[3] | A column of numbers; 1 missing. It starts: NA, 190, 210
            print ¦t             | t: {                      | Line 1, above the data, is skipped
            """)
    void hoverDescribesATableAndItsColumns(String line, String shape, String remark) throws IOException {
        write("birds.csv", "Survey of 2020\nspecies,wing span\nGentoo,NA\nAdelie,190\nGentoo,210\n");

        assertThat(Json.text(open("let t = table(\"birds.csv\")\n" + line).ask("hover"), "contents.value"))
                .startsWith("```mg\n" + shape)
                .contains(remark);
    }

    @Test
    void aHintForALargeRecordNamesItsFieldsAndInsertsItsWholeType() {
        String wide = IntStream.range(0, 100).mapToObj(i -> "w" + i + ": 1").collect(Collectors.joining(", "));
        TestDocument buffer = open(MODEL + "let wide = {" + wide + "}");

        List<JsonElement> hints =
                buffer.list("inlayHint", "range", buffer.range(0, buffer.text().length()));

        assertThat(Json.texts(hints, "label"))
                .containsExactly(
                        ": {w: tensor[3x2], b: tensor[2]}",
                        ": {first, second, last}",
                        ": tensor[3x2]",
                        ": tensor[]",
                        ": {w0, w1, w2, w3, w4, w5, w6, 93 more}");
        assertThat(buffer.after(Json.list(hints.get(1), "textEdits")))
                .contains("let net" + Json.text(hints.get(1), "tooltip") + " =", "last: {scale: tensor[]}} =");
    }

    @Test
    void theOutlineHasTypesParamsAndTests() {
        assertThat(open(MODEL).list("documentSymbol"))
                .extracting(symbol -> Json.text(symbol, "name") + " " + Json.text(symbol, "detail")
                        + Json.texts(Json.list(symbol, "children"), "name"))
                .containsExactly(
                        "Layer [w, b]",
                        "rate default 0.5[]",
                        "same (p: Layer) -> Layer[]",
                        "layer {w: tensor[3x2], b: tensor[2]}[]",
                        "net {first, second, last}[]",
                        "rows tensor[3x2][]",
                        "if sum(rows) > 1 [t]",
                        "test \"it\" [k]");
    }

    @Test
    void eachBranchAndEachRecordFolds() {
        assertThat(open(MODEL).list("foldingRange"))
                .extracting(fold -> Json.text(fold, "startLine") + "-" + Json.text(fold, "endLine"))
                .containsExactlyInAnyOrder("1-3", "9-12", "10-11", "16-17", "18-19", "20-21", "23-24");
    }

    @Test
    void theLensThatRunsSkipsTypesAndTests() {
        assertThat(Json.texts(
                        open("type T = tensor[2]\ntest \"t\" {\n}\nprint 1").list("codeLens"), "range.start.line"))
                .containsOnly("3");
    }

    @Test
    void semanticTokensMarkTypesFieldsAndParameters() {
        TestDocument buffer = open("type T = {w: tensor[2]}\nparam k = 1\n"
                + "let test: T = {w: [k, k]}\nprint f\"{map(r => r.w, test)[0]}\"");
        List<String> types = NameTokens.LEGEND.getTokenTypes();

        assertThat(Lists.partition(Json.list(buffer.ask("semanticTokens/full"), "data"), 5).stream()
                        .map(token -> types.get(token.get(3).getAsInt()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo("type property parameter variable type property parameter parameter"
                        + " function parameter parameter property variable");
    }
}
