package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

class ParametersTest {
    private static final String PROGRAM = """
            # The step's size.
            param rate = 0.5
            param width = 2
            param shift = -1
            # Where the result goes.
            param out = "a.npy"
            def scaled(v: tensor[width]) = v * rate + shift
            print out, scaled(arange(width))
            """;

    private static final String LISTING = """
            Parameters, with their defaults:
              rate=0.5   The step's size.
              width=2
              shift=-1
            """;

    @TempDir
    Path folder;

    @Test
    void defsSeeTheValuesThatAreGiven() {
        assertThat(Run.onEveryDevice(PROGRAM).out()).isEqualTo("a.npy [-1, -0.5]\n");
        assertThat(Run.onEveryDevice(PROGRAM, "rate=1", "width=3", "shift=-4", "rate=2e0", "out=x=y.csv")
                        .out())
                .isEqualTo("x=y.csv [-4, -2, 0]\n");
    }

    @Test
    void aNumberNeedsNoNewCompile() throws IOException {
        Map<String, String> cache = Map.of("MGC_CACHE", folder.toString());
        Run.with(cache, false, "run", Run.written(PROGRAM)).succeeded();
        Run.with(cache, false, "run", Run.written(PROGRAM), "rate=3", "width=7").succeeded();
        try (Stream<Path> entries = Files.list(folder)) {
            assertThat(entries.filter(entry -> entry.toString().endsWith(".so")))
                    .hasSize(1);
        }
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("rat=1", "unknown parameter 'rat'"),
                Arguments.of("rate=0,5", "rate takes a number, not '0,5'"),
                Arguments.of("rate=nan", "rate takes a number, not 'nan'"),
                Arguments.of("rate=0x10", "rate takes a number, not '0x10'"),
                Arguments.of("rate=", "rate takes a number, not ''"),
                Arguments.of("width=2.0", "width takes a whole number from 0 to 2^40, not '2.0'"),
                Arguments.of("width=-1", "width takes a whole number from 0 to 2^40, not '-1'"),
                Arguments.of(
                        "shift=99999999999999999999",
                        "shift takes a whole number from -2^40 to 2^40, not '99999999999999999999'"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeListsTheParameters(String argument, String message) {
        assertThat(Run.mgc("run", Run.written(PROGRAM), argument))
                .isEqualTo(
                        new Run(2, "", "mgc: " + message + "\n" + LISTING + "  out=a.npy  Where the result goes.\n"));
    }

    @Test
    void aStringNamesTheFileToLoadOrSave() throws IOException {
        Files.writeString(folder.resolve("other.csv"), "1,2,3\n");
        Path file = Files.writeString(folder.resolve("p.mg"), """
                param data = "missing.csv"
                param rate = 0.5
                let table = load(data)
                save f"runs/{rate}_{dim(table, 1):03d}.csv", table * rate
                """);
        Run.mgc("run", file, "data=other.csv", "rate=0.25").succeeded();
        assertThat(folder.resolve("runs/0.25_003.csv")).hasContent("0.25,0.5,0.75");
    }

    @Tag("peers")
    @Test
    void anExecutableTakesTheNumbers() throws Exception {
        Path program = folder.resolve("p");
        assertThat(Run.build(Run.written(PROGRAM), "rate=1", "-o", program).err())
                .startsWith("mgc: only a string parameter is set when building");
        Run.build(Run.written(PROGRAM), "out=b.npy", "-o", program).succeeded();

        assertThat(start(program, "width=3", "rate=-.5e1", "shift=+2").out()).isEqualTo("b.npy [2, -3, -8]\n");
        assertThat(start(program, "--help").succeeded().out())
                .contains("Parameters, with", "rate=0.5  The step's size.")
                .doesNotContain("out=");
        assertThat(start(program, "out=c.npy").err()).contains("unknown parameter 'out'");
        for (Arguments mistake : mistakes().toList()) {
            Run run = start(program, (String) mistake.get()[0]);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).startsWith(program + ": " + mistake.get()[1] + "\nParameters, with");
        }
    }

    private Run start(Path program, String... arguments) throws Exception {
        return Run.of(Outcome.ofProcess(folder, Map.of(), Lists.asList(program.toString(), arguments)));
    }
}
