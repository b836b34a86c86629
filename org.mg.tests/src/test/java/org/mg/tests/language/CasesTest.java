package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.support.Run;

/** Programs with their expected results: the cases in the resources, and every example. docs/testing.md has the format. */
class CasesTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    private static List<Path> programsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".mg"))
                    .sorted()
                    .toList();
        }
    }

    static List<Arguments> cases() throws IOException {
        List<Arguments> cases = new ArrayList<>();
        for (String flags : List.of("", "--no-fold", "--device reference", "-O0 --no-fuse")) {
            for (Path folder : List.of(RESOURCES.resolve("cases/core"), RESOURCES.resolve("cases/language"))) {
                programsIn(folder).forEach(program -> cases.add(Arguments.of(program, folder, flags)));
            }
            programsIn(Run.CHECKOUT.resolve("examples"))
                    .forEach(example -> cases.add(Arguments.of(example, RESOURCES.resolve("examples"), flags)));
        }
        for (Path folder : List.of(RESOURCES.resolve("cases/core"), RESOURCES.resolve("cases/language"))) {
            programsIn(folder).forEach(program -> cases.add(Arguments.of(program, folder, "--device sim --no-fold")));
        }
        return cases;
    }

    @ParameterizedTest(name = "{0} {2}")
    @MethodSource("cases")
    void givesTheExpectedResult(Path program, Path expectations, String flags) throws IOException {
        String name = program.getFileName().toString().replace(".mg", ".json");
        JsonObject expected = JsonParser.parseString(Files.readString(expectations.resolve(name)))
                .getAsJsonObject();
        Run run = Run.file(program, flags);

        assertThat(run.status()).as(run.err()).isEqualTo(expected.get("status").getAsInt());
        run.assertPrints(list(expected, "prints"));
        if (expected.has("stderr")) {
            assertThat(run.err()).contains(expected.get("stderr").getAsString());
        }
        List<MatchResult> errors = reported("error", run);
        assertThat(errors).hasSameSizeAs(list(expected, "errors"));
        for (int i = 0; i < errors.size(); i++) {
            JsonArray error = list(expected, "errors").get(i).getAsJsonArray();
            assertThat(errors.get(i).group(1)).isEqualTo(error.get(0).getAsString());
            assertThat(errors.get(i).group(2)).contains(error.get(1).getAsString());
        }
        if (expected.has("warnings")) {
            assertThat(reported("warning", Run.mgc("check", program)))
                    .extracting(warning -> warning.group(1))
                    .isEqualTo(list(expected, "warnings").asList().stream()
                            .map(line -> line.getAsString())
                            .toList());
        }
    }

    static List<Path> examples() throws IOException {
        return programsIn(Run.CHECKOUT.resolve("examples"));
    }

    @Tag("peers")
    @ParameterizedTest
    @MethodSource("examples")
    void anExampleRunsInTheSimulator(Path example) throws IOException {
        givesTheExpectedResult(example, RESOURCES.resolve("examples"), "--device sim --no-fold");
    }

    private static JsonArray list(JsonObject expected, String key) {
        return expected.has(key) ? expected.getAsJsonArray(key) : new JsonArray();
    }

    private static List<MatchResult> reported(String severity, Run run) {
        return Pattern.compile("(?m)^.*?\\.mg:(\\d+): " + severity + ": (.*)$")
                .matcher(run.err())
                .results()
                .toList();
    }
}
