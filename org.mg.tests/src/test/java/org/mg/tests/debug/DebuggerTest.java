package org.mg.tests.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ExceptionInfoArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.TerminateArguments;
import org.eclipse.lsp4j.debug.Variable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.charts.HeatMap;
import org.mg.tests.support.Run;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DebuggerTest {
    private static final String FIT = """
            param rate = 0.25
            def model(x: tensor[n x d], w: tensor[d x 1]) {
              let scaled = x * 2
              return scaled @ w
            }
            def unused(a) = a
            let x = reshape(arange(200), 100, 2) / 200
            let net = {w: zeros(2, 1), "odd name": [1, nan, inf, 4, 5]}
            let w = net.w
            for step in range(600) {
              let loss = mean((model(x, w) - 1) ** 2)
              let w = w - rate * grad(loss, w)
            }
            print "done"
            """;

    @TempDir
    Path folder;

    private DapClient client;

    private DapClient launch(String source, Map<String, Object> arguments) throws IOException {
        client = new DapClient(Files.writeString(folder.resolve("fit.mg"), source));
        return client.launch(arguments);
    }

    private String stopAt(String source, String... breakpoints) throws IOException {
        launch(source, Map.of()).breakAt(breakpoints);
        return client.start();
    }

    @AfterEach
    void disconnect() throws IOException {
        client.close();
    }

    @Test
    void stepsGoInOverAndOut() throws IOException {
        assertThat(stopAt(FIT, "9")).isEqualTo("breakpoint 9 fit");
        assertThat(client.over()).isEqualTo("step 10 fit, step = 0");
        assertThat(client.into()).isEqualTo("step 11 fit, step = 0");
        assertThat(client.into()).isEqualTo("step 3 model(n = 100, d = 2) < 11 fit, step = 0");
        assertThat(client.over()).isEqualTo("step 4 model(n = 100, d = 2) < 11 fit, step = 0");
        assertThat(client.locals(2)).containsKeys("rate", "x", "net", "w", "step");
        assertThat(client.evaluate("rate * n")).isEqualTo("25");
        assertThat(client.out()).isEqualTo("step 11 fit, step = 0");
        assertThat(client.locals(1).get("model returned").getValue()).isEqualTo("100x1: 0 to 0, mean 0");
        assertThat(client.over()).isEqualTo("step 12 fit, step = 0");
        assertThat(client.over()).isEqualTo("step 10 fit, step = 1");
        assertThat(client.over()).isEqualTo("step 11 fit, step = 1");
        assertThat(client.over()).isEqualTo("step 12 fit, step = 1");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written()).isEqualTo("done\n");
    }

    @Test
    void namesHaveShapesAndSummariesAndRecordsExpand() throws IOException {
        stopAt(FIT, "9");

        Map<String, Variable> locals = client.locals(1);
        assertThat(locals.keySet()).containsExactly("rate", "x", "net");
        assertThat(locals.get("x").getType()).isEqualTo("tensor[100x2]");
        assertThat(locals.get("x").getValue()).isEqualTo("100x2: 0 to 0.995, mean 0.4975");
        assertThat(client.children(locals.get("x").getVariablesReference())
                        .get("[99]")
                        .getValue())
                .isEqualTo("2: [0.99, 0.995]");
        Variable odd =
                client.children(locals.get("net").getVariablesReference()).get("odd name");
        assertThat(odd.getValue()).isEqualTo("5: 1 to 5, mean 3.333, 1 NaN, 1 infinite");
        assertThat(client.evaluate(odd.getEvaluateName())).isEqualTo(odd.getValue());
    }

    @Test
    void breakpointsHaveConditionsCountsAndMessages() throws IOException {
        launch(FIT, Map.of("args", List.of("rate=0.125")));
        assertThat(client.breakAt(
                        "2 hit 3", "6", "11 if step == 500", "12 if los > 1", "12 hit often", "13 log {rate} {nope}"))
                .containsExactly(
                        "3",
                        "this run has no statement here",
                        "11",
                        "unknown name 'los'",
                        "a hit count is like 5, >= 5 or % 100, not 'often'",
                        "14");

        assertThat(client.start()).isEqualTo("breakpoint 3 model(n = 100, d = 2) < 11 fit, step = 2");
        assertThat(client.onward()).isEqualTo("breakpoint 11 fit, step = 500");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written()).isEqualTo("0.125 <unknown name 'nope'>\ndone\n");
    }

    @Test
    void aWatchTakesGradientsAndChangesNothing() throws IOException {
        stopAt(FIT.replace("\"done\"", "w"), "12 if step == 0");

        assertThat(client.evaluate("grad(loss, w)")).isEqualTo("2x1: [[-1.98], [-2]]");
        assertThat(client.evaluate("grad(sum(grad(loss, w)), w)[0, 0]")).isEqualTo("5.2734");
        assertThat(client.evaluate("sum(model(x, w + 1))")).isEqualTo("199");
        assertThat(client.evaluate("grad(loss, x)")).contains("the loop of line 10 carries");
        assertThat(client.evaluate("x[step + 100]")).contains("is outside a dimension of size 100");
        assertThat(client.evaluate("x @ x")).contains("100x2");
        assertThat(client.evaluate("1 +")).contains("expected");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written()).isEqualTo(Run.mgc("run", client.program).out());
    }

    @Test
    void aValueStaysAsItWasWhenTheProgramReusesItsMemory() throws IOException {
        stopAt("""
                let old = normal(1, 500) * 0 + 1
                let new = put(old, 0, 9)
                let spent = new * 2
                let other = sort(spent) + 1
                print sort(other)[0]
                print "end"
                """, "6");

        assertThat(Maps.transformValues(client.locals(1), Variable::getValue))
                .containsEntry("old", "500: 1 to 1, mean 1")
                .containsEntry("new", "500: 1 to 9, mean 1.016")
                .containsEntry("spent", "500: 2 to 18, mean 2.032");
    }

    @Test
    void goingBackPrintsAndSavesNothingTwiceAndLoadsWhatItLoadedBefore() throws IOException {
        Run.mgc("run", Files.writeString(folder.resolve("seed.mg"), "save \"count.npy\", [1]"))
                .succeeded();
        stopAt("""
                let count = load("count.npy")
                let turns = 0
                while turns < 3 {
                  let turns = turns + 1
                  print turns
                  plot "turns", turns
                }
                save "count.npy", count + 1
                print count
                """, "5", "9");
        Stream.generate(client::onward).limit(3).forEach(_ -> {});
        Files.move(folder.resolve("count.npy"), folder.resolve("saved.npy"));

        assertThat(client.back()).isEqualTo("step 8 fit");
        assertThat(client.back()).isEqualTo("step 3 fit, iteration 4");
        assertThat(client.backward()).isEqualTo("breakpoint 5 fit, iteration 3");
        assertThat(client.backward()).isEqualTo("breakpoint 5 fit, iteration 2");
        assertThat(client.evaluate("turns")).isEqualTo("2");
        client.breakAt();
        assertThat(client.backward()).isEqualTo("entry 1 fit");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written())
                .startsWith("1\n2\n3\n[1]\nplot \"turns\": turns has 3 points")
                .containsOnlyOnce("plot");
        assertThat(folder.resolve("count.npy")).doesNotExist();
    }

    @Test
    void theFirstNanOfABackwardPassStopsWithItsOperands() throws IOException {
        String source = """
                # The two slopes cancel until both are infinite.
                let w = [3, 1]
                for step in range(4) {
                  let slope = grad(sum(sqrt(w) - w ** 0.5), w)
                  print slope
                  let w = w - [1, 0.5]
                }
                """;
        assertThat(stopAt(source)).isEqualTo("exception 4 the gradient of this < 4 fit, step = 2");

        assertThat(client.locals(1).get("operand 1").getValue()).contains("inf");
        assertThat(client.evaluate("w")).isEqualTo("2: [1, 0]");
        assertThat(client.adapter
                        .exceptionInfo(new ExceptionInfoArguments())
                        .join()
                        .getDescription())
                .contains("is nan at [1]", "in the gradient taken at", "where step = 2");
        assertThat(client.back()).isEqualTo("step 4 fit, step = 2");
        assertThat(client.onward()).startsWith("exception 4");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written().lines().filter(line -> line.startsWith("[")))
                .hasSize(4);
    }

    @Test
    void theTutorialsNanIsFoundAsItSays() throws IOException {
        String section =
                Files.readString(Run.CHECKOUT.resolve("docs/tutorial.md")).split("## Finding a NaN", 2)[1];
        String program = section.substring(section.indexOf("def "), section.indexOf("```\n"));

        assertThat(stopAt(program)).isEqualTo("exception 1 surprise(n = 4) < 8 fit, step = 98");
        assertThat(client.written()).contains("0 * -inf is nan at [3]");
        assertThat(client.locals(1).get("operand 2").getValue()).endsWith("-inf]");
        assertThat(client.evaluate("1 - p")).endsWith(", 0]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            assert a < 2    | mg.assert
            print a[sum(a)] | mg.index
            """)
    void aFailureStopsAndThenEndsTheRun(String statement, String headline) throws IOException {
        assertThat(stopAt("def f(a: tensor[n]) {\n  " + statement + "\n  return a\n}\nprint f(arange(300))\n"))
                .isEqualTo("exception 2 f(n = 300) < 5 fit");

        assertThat(client.evaluate("a")).isEqualTo("300: 0 to 299, mean 149.5");
        assertThat(client.onward()).isEqualTo("exit 134");
        assertThat(client.written()).containsOnlyOnce(headline);
    }

    @Test
    void runningWithoutDebuggingStopsNowhere() throws IOException {
        launch("let a = [0]\nprint a / a\nassert sum(a) > 0\n", Map.of("noDebug", true));

        assertThat(client.breakAt("2")).containsExactly("nothing is being debugged");
        assertThat(client.start()).isEqualTo("exit 134");
        assertThat(client.written()).contains("[nan]", "mg.assert");
    }

    @Test
    void anEndlessLoopCanBePaused() throws IOException {
        stopAt("let n = 0\nwhile true {\n  let n = n + 1\n}\n", "1");
        client.adapter.continue_(new ContinueArguments()).join();

        assertThat(client.evaluate("n")).isEqualTo("the program is not stopped");
        assertThat(client.after(client.adapter.pause(new PauseArguments()))).startsWith("pause");
        assertThat(client.after(client.adapter.terminate(new TerminateArguments())))
                .isEqualTo("exit 143");
    }

    @Test
    void oneTestCanBeDebugged() throws IOException {
        launch("print 1\ntest \"a\" {\n  print 2\n}\ntest \"b\" {\n  let v = [3]\n  print v\n}\n", Map.of("test", 5))
                .breakAt("7");

        assertThat(client.start()).isEqualTo("breakpoint 7 fit");
        assertThat(client.onward()).isEqualTo("exit 0");
        assertThat(client.written()).isEqualTo("[3]\n");
    }

    @Test
    void aLaunchThatCannotWorkSaysWhy() {
        assertThatThrownBy(() -> launch("print missing\n", Map.of()))
                .hasMessageContaining("fit.mg:1: unknown name 'missing'");
        assertThatThrownBy(() -> client.launch(Map.of("args", List.of("--device", "sim"))))
                .hasMessageContaining("on the CPU");
        assertThatThrownBy(() -> client.launch(Map.of("args", "a=1"))).hasMessageContaining("is a list");
        assertThat(client.evaluate("1")).isEqualTo("no program has been launched");
    }

    @Test
    void aViewerFetchesOnlyWhatItShows() throws IOException {
        stopAt("""
                def look(a: tensor[layers x n x 600]) = a[0, 0, 0]
                print look(reshape(put(arange(720000), 719999, nan), 2, 600, 600))
                """, "1");

        JsonObject overview = client.adapter
                .tensor(Map.of("expression", "a", "slice", List.of(1)))
                .join();
        assertThat(overview.get("axes")).hasToString("[\"layers\",\"n\",\"\"]");
        assertThat(overview.getAsJsonArray("histogram").asList().stream()
                        .mapToLong(JsonElement::getAsLong)
                        .sum())
                .isEqualTo(719_999);
        BufferedImage heat = ImageIO.read(new ByteArrayInputStream(
                Base64.getDecoder().decode(overview.get("heatMap").getAsString())));
        assertThat(heat.getRGB(511, 511) & 0xffffff).isEqualTo(HeatMap.NAN);
        assertThat(heat.getRGB(510, 511) & 0xffffff).isNotEqualTo(HeatMap.NAN);

        Map<String, Object> corner = Map.of(
                "expression",
                "a",
                "slice",
                List.of(1),
                "row",
                599,
                "column",
                598,
                "rows",
                9,
                "columns",
                9,
                "exact",
                true);
        assertThat(client.adapter.cells(corner).join().get("texts")).hasToString("[[\"719998\",\"nan\"]]");
        client.adapter
                .saveTensor(Map.of(
                        "expression",
                        "a[1, :2, :1]",
                        "path",
                        folder.resolve("part.npy").toString()))
                .join();
        assertThat(Run.mgc("run", Files.writeString(folder.resolve("read.mg"), "print load(\"part.npy\")[:, 0]"))
                        .out())
                .isEqualTo("[360000, 360600]\n");
    }
}
