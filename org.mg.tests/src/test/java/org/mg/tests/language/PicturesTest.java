package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.charts.Chart;
import org.mg.charts.PictureFile;
import org.mg.charts.Svg;
import org.mg.charts.Theme;
import org.mg.tests.support.Run;
import org.w3c.dom.Document;

class PicturesTest {
    private static final String PROGRAM = """
            def noted(loss: tensor[]) {
              plot "Loss", loss
              return loss
            }
            let w = [[2]]
            for step in range(3) {
              let w = w - 0.25 * grad(noted(sum(w * w)), w)
            }
            plot f"Wave {w}", {x: [0, 1, 4], pair: [[1, 2], [3, nan], [5, 6]]}
            scatter "Cloud", [1, 2], [[3], [4]], [0, 1]
            image "Grid", reshape(arange(6), 2, 3)
            """;

    private static final String SUMMARIES = """
            plot "Wave 0.25": pair[:, 0] has 3 points between 1 and 5; pair[:, 1] has 3 points between 2 and 6, 1 not finite
            scatter "Cloud": [[3], [4]] has 2 points between 3 and 4
            image "Grid": 2x3 between 0 and 5
            plot "Loss": loss has 3 points between 0.25 and 4
            """;

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "sim", "reference"})
    void aPipeGetsOneLineForEachAndAGradientDrawsNothingTwice(String device) {
        assertThat(Run.mgc("run", Run.written(PROGRAM), "--device", device)
                        .succeeded()
                        .out())
                .isEqualTo(SUMMARIES);
    }

    @Test
    void soDoesTheProgramAsMlir(@TempDir Path folder) {
        Run.mgc("mlir", Run.written(PROGRAM), "-o", folder.resolve("p.mlir")).succeeded();

        assertThat(Run.mgc("run", folder.resolve("p.mlir")).succeeded().out()).isEqualTo(SUMMARIES);
    }

    @Test
    void jsonHasTheData() {
        assertThat(Run.program("let x = [1, 2]\nplot \"t\", x", "").succeeded().out())
                .isEqualTo(
                        "[{\"picture\": \"plot\"}, \"t\", {\"fields\": {\"(x)\": {\"shape\": [2], \"data\": [1.0, 2.0]}}}]\n");
    }

    @Test
    void aTerminalGetsAChart() {
        List<String> lines = Run.with(
                        Map.of(), true, "run", Run.written("plot \"t\", [0, 1]\nimage \"i\", [[0, 1, nan]]"))
                .succeeded()
                .out()
                .lines()
                .map(String::strip)
                .toList();

        assertThat(lines.get(1)).matches("1 \\| +\\*+");
        assertThat(lines.get(14)).matches("0 \\|\\*+");
        assertThat(lines.getLast()).isEqualTo("@@??");
    }

    @Test
    @Tag("peers") // A PNG needs the system's fonts.
    void filesAreNamedAfterTitlesWhichStayText(@TempDir Path folder) throws Exception {
        String title = "../<script>&amp; größe";
        String program =
                "plot \"%s\", {\"<b>\": [1, 2]}\nimage \"%<s\", ones(2, 2)\nassert sum([1]) > 2".formatted(title);

        assertThat(Run.mgc("run", Run.written(program), "--plots", folder.resolve("new"))
                        .status())
                .isEqualTo(134);

        assertThat(folder.resolve("new").toFile().list())
                .containsExactlyInAnyOrder(
                        "script-amp-größe.svg",
                        "script-amp-größe.png",
                        "script-amp-größe-2.svg",
                        "script-amp-größe-2.png");
        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("new/script-amp-größe.svg").toFile());
        assertThat(svg.getDocumentElement().getTextContent()).contains(title, "<b>");
        assertThat(ImageIO.read(folder.resolve("new/script-amp-größe.png").toFile())
                        .getWidth())
                .isEqualTo(1440);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1][:0]", "[nan, inf]", "[1e308, -1e308]", "[5, 5]", "[1e-320, 0]", "[1, 1 + 2e-16]", "7"})
    void awkwardValuesStillDraw(String values, @TempDir Path feed) throws IOException {
        String program = "let v = %s\nplot \"p\", v\nscatter \"s\", v, v, v\nimage \"i\", reshape(ones(1) * v, 1, -1)"
                .formatted(values);
        Run.with(Map.of(), true, "run", Run.written(program), "--device", "reference")
                .succeeded();
        Run.with(Map.of("MG_FEED", feed.toString()), false, "run", Run.written(program), "--device", "reference")
                .succeeded();

        assertThat(PictureFile.in(feed)).hasSize(3).allSatisfy(file -> {
            for (boolean isLogarithmic : List.of(false, true)) {
                assertThat(Svg.of(new Chart(300, 200, Theme.DARK, isLogarithmic)
                                        .draw(file.read().orElseThrow()))
                                .replaceAll("base64,[^\"]*", ""))
                        .doesNotContain("NaN", "Infinity");
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plot [1], [2]                    | a picture's title must be a string
            plot "t"                         | plot takes a title and at least one series besides x
            plot "t", {x: [1, 2]}            | at least one series besides x
            plot "t", [1, 2], [1, 2, 3]      | the series of a plot differ in length: 2 and 3
            plot "t", [1, 2], 3              | differ in length: 2 and a single value
            plot "t", ones(3, 11)            | matrices of up to 10 columns, not tensor[3x11]
            scatter "t", [1]                 | scatter takes a title, x, y and perhaps a colour
            scatter "t", ones(2, 2), [1, 2]  | single values or vectors, not tensor[2x2]
            image "t", ones(4)               | a matrix, or h x w x 3 for colour, not tensor[4]
            """)
    void mistakesAreNamed(String statement, String message) {
        assertThat(Run.mgc("check", Run.written(statement)).err()).contains(message);
    }

    @Test
    void theKeywordsAreStillNames() {
        assertThat(Run.mgc(
                                "run",
                                Run.written(
                                        "def plot(image) = [image,\n  image\n]\nlet scatter = 1\nprint plot(scatter)"))
                        .out())
                .isEqualTo("[1, 1]\n");
    }

    @Test
    void theFormatterKnowsThem(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("f.mg"), "plot   \"t\",{x:[1,2],y:-[3,4]}\n");
        Run.mgc("fmt", file).succeeded();

        assertThat(file).hasContent("plot \"t\", {x: [1, 2], y: -[3, 4]}\n");
    }
}
