package org.mg.tests.mlir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.util.Each;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Our MLIR in upstream's tools, and theirs in ours. The tools are those of Debian's mlir-22-tools. */
@Tag("peers")
class UpstreamMlirTest {
    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+");

    @TempDir
    Path folder;

    private Run shell(String script, Path file) throws IOException, InterruptedException {
        return Run.of(Outcome.ofProcess(
                folder,
                Map.of(),
                List.of("sh", "-c", script, file.toAbsolutePath().toString())));
    }

    /** With the manual's commands. */
    private Run upstream(Path file) throws IOException, InterruptedException {
        String commands = MlirSamples.inManual("sh").getFirst();
        return shell(
                "set -e\n" + commands.substring(commands.indexOf("mlir-opt")).replace("model.mlir", "\"$0\""), file);
    }

    /** Without what no program decides: addresses, where a slice lies in its memory, and the sign of a NaN. */
    private static String printed(Run run) {
        return run.out()
                .replaceAll("base@ = 0x\\w+|offset = \\d+|strides = \\[.*?]", "")
                .replace("-nan", "nan");
    }

    private static Run ours(Path file, Object... flags) {
        return Run.mgc(
                ObjectArrays.concat(new Object[] {"run", file, "--print", "memref", "-O1"}, flags, Object.class));
    }

    static List<Path> programs() {
        return Each.concat(
                Each.concat(MlirSamples.coreCases(), MlirSamples.forUpstream()),
                List.of(Run.written("""
                def f(a: tensor[n x m]) = softmax(tanh(a)) + erf(a) + abs(a) ** 1.5 + sin(a)
                let w = [[0.1, 0.2], [0.3, -0.4]]
                for step in range(3) {
                  let w = w - 0.1 * grad(sum(f(w) * w), w)
                }
                print where(w > -0.1, w, w * 2)
                print sum(broadcast(w[0, 1], 5))
                let edges = [7, -7, 6, -6, 0, -0, 1, 0.1, -2, inf, -inf, nan]
                print reshape(edges, 12, 1) % reshape(edges, 1, 12), reshape(edges, 12, 1) // reshape(edges, 1, 12)
                """), Run.written("""
                def _mlir_main(a: tensor[n x 2]) = concat(put(a, n - 1, [7, 8]), a, 0)
                let x = exp([1, 2])
                print put([1, 2], 0, 9)
                print grad(sum(put(x, 0, 5) * x), x)
                print _mlir_main([x, x * x])
                let rows = eye(2)
                for i in range(2) {
                  print put(rows, i, x)
                }
                print rows
                """)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void upstreamRunsAProgramAsWeDo(Path program) throws IOException, InterruptedException {
        compare(program, "f64");
    }

    @ParameterizedTest
    @MethodSource("programs")
    void soItDoesInF32(Path program) throws IOException, InterruptedException {
        compare(program, "f32");
    }

    private void compare(Path program, String precision) throws IOException, InterruptedException {
        Path linalg = folder.resolve("linalg.mlir");
        Run.mgc("mlir", program, "--dialect", "linalg", "--precision", precision, "-g", "-o", linalg)
                .succeeded();
        Run expected = ours(program, "--precision", precision);
        Run upstream = upstream(linalg);

        // A failed cf.assert writes its message to standard output.
        String failure = expected.failure().map(line -> line + "\n").orElse("");
        assertThat(upstream.status()).as(upstream.err()).isEqualTo(expected.status());
        assertAlike(printed(upstream), printed(expected) + failure, precision.equals("f32") ? 2e-5 : 0);
        assertThat(printed(ours(linalg))).isEqualTo(printed(expected));
    }

    /** The six digits that are printed are nearly all that an f32 has, so another exp may change the last. */
    private static void assertAlike(String actual, String expected, double share) {
        assertThat(FRACTION.matcher(actual).replaceAll("#"))
                .isEqualTo(FRACTION.matcher(expected).replaceAll("#"));
        Streams.forEachPair(
                fractions(actual),
                fractions(expected),
                (got, wanted) -> assertThat(got).isCloseTo(wanted, within(share * Math.abs(wanted))));
    }

    private static Stream<Double> fractions(String text) {
        return FRACTION.matcher(text).results().map(number -> Double.valueOf(number.group()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"named.mlir", "generic.mlir", "control.mlir"})
    void upstreamAgreesOnAWrittenFileAndEachReadsWhatTheOtherPrints(String name)
            throws IOException, InterruptedException {
        Path sample = MlirSamples.FOLDER.resolve(name);
        String expected = printed(upstream(sample).succeeded());
        assertThat(printed(ours(sample).succeeded())).isEqualTo(expected);

        Path copy = folder.resolve("copy.mlir");
        Run.mgc("opt", sample, "-g", "-o", copy).succeeded();
        assertThat(printed(upstream(copy).succeeded())).isEqualTo(expected);
        for (String flags : List.of(
                "--mlir-print-debuginfo",
                "--mlir-print-op-generic",
                "--scf-for-to-while --canonicalize",
                "--linalg-generalize-named-ops --mlir-print-elementsattrs-with-hex-if-larger=2")) {
            Files.writeString(
                    copy,
                    shell("mlir-opt-22 \"$0\" " + flags, sample).succeeded().out());
            assertThat(printed(ours(copy).succeeded())).as(flags).isEqualTo(expected);
        }
    }
}
