package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

class TestCommandTest {
    private static final String TESTS = """
            param size = 3
            def half(x) = x / 2
            print "the top level"
            test "halves" {
              assert close(sum(half(arange(size))), 1.5)
            }
            test "fails" {
              print "on the way"
              assert half([4]) == 3, "not three"
            }
            test "goes on" {
              assert ones(2)
            }
            """;

    @TempDir
    Path folder;

    private Run test(String source, String... flags) throws IOException {
        Files.writeString(folder.resolve("p.mg"), source);
        Run run = Run.mgc(
                Stream.concat(Stream.of("test", folder), Stream.of(flags)).toArray());
        return new Run(run.status(), run.out().replace(folder + "/", ""), run.err());
    }

    @Test
    void anEditorRunsOneTestAndReadsJson() throws IOException {
        Run run = test(TESTS, "--line", "8", "--format", "json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out().lines())
                .singleElement()
                .asString()
                .startsWith(
                        "{\"path\":\"p.mg\",\"line\":7,\"name\":\"fails\",\"passed\":false,\"message\":\"mg.assert: not three")
                .endsWith("\"output\":\"on the way\\n\"}");
        assertThat(test(TESTS, "--line", "3").err()).contains("there is no test at");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference", "sim"})
    void eachTestRunsOnItsOwn(String device) throws IOException {
        assertThat(test(TESTS, "--device", device)).isEqualTo(new Run(1, """
                ok    p.mg:4: halves
                on the way
                FAIL  p.mg:7: fails
                      mg.assert: not three
                        at p.mg:9:3: half([4]) == 3 is false at [0]: the left side is 2, and the right 3
                ok    p.mg:11: goes on
                2 passed, 1 failed
                """, ""));
    }

    @Test
    void runAndImportsSkipThem() throws IOException {
        Path library = Files.writeString(folder.resolve("p.mg"), TESTS + "test \"broken\" {\n  print nothing\n}");
        assertThat(Run.mgc("run", library)).isEqualTo(new Run(0, "the top level\n", ""));
        assertThat(Run.mgc("test", Files.writeString(folder.resolve("user.mg"), "import \"p.mg\"")))
                .isEqualTo(new Run(0, "0 passed, 0 failed\n", ""));
    }

    @Test
    void anErrorFailsTheTestsThatItConcerns() throws IOException {
        Run run = test(TESTS.replace("half([4]) == 3", "1 == 2"));
        assertThat(run.err()).contains("p.mg:9: error: this assertion always fails: not three");
        assertThat(run.out()).endsWith("2 passed, 1 failed\n");
        assertThat(test(TESTS.replace("x / 2", "y / 2")).out()).endsWith("0 passed, 3 failed\n");
        assertThat(test("print nothing").status()).isEqualTo(1);
    }

    @Test
    void theExamplesPassTheirOwn() {
        assertThat(Run.mgc("test", Run.CHECKOUT.resolve("examples")).succeeded().out())
                .endsWith("3 passed, 0 failed\n");
    }
}
