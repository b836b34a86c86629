package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** What a program in f32 may rely on. */
class PrecisionTest {
    private static final List<String> DEVICES = List.of("cpu", "reference", "sim");

    /** Its first draw in f64 is within 2^-25 of 1. */
    private static final long SEED_NEAR_ONE = 78499289;

    private static Run inF32(String source, String... arguments) {
        return Run.onEveryDevice("precision f32\n" + source, arguments);
    }

    private static List<double[]> tensors(String source, String flags) {
        return Run.program(source, "-O1 " + flags).succeeded().tensors();
    }

    @Test
    void theFlagOverridesTheMainFileAndAnImportHasNoSay(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("lib.mg"), "precision f32\ndef third(a) = a / 3");
        String source = "import \"lib.mg\"\nprint third([1])";
        Path plain = Files.writeString(folder.resolve("plain.mg"), source);
        Path single = Files.writeString(folder.resolve("single.mg"), "precision f32\n" + source);

        assertThat(List.of(Run.file(plain, ""), Run.file(single, "--precision f64")))
                .allMatch(run -> run.out().contains("[0.3333333333333333]"));
        assertThat(List.of(Run.file(single, ""), Run.file(plain, "--precision f32")))
                .allMatch(run -> run.out().contains("[0.33333334]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            print 1;precision f32         | :2: error: a precision must be the file's first statement
            precision f32;precision f32   | :2: error: a precision must be the file's first statement
            if 1 {;precision f32;}        | :2: error: a precision must be the file's first statement
            precision f16                 | :1: error: unknown precision 'f16'
            """)
    void aWrongStatementIsRefused(String source, String message) {
        Run run = Run.program(source.replace(';', '\n'), "");

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains(message);
    }

    @Test
    void numbersAreF64UntilTheyMeetATensor() {
        assertThat(inF32("""
                        let tiny = (1 + 1e-12) - 1
                        print tiny > 0, ([1] + 1e-12) - 1 > 0, [1] * tiny, 1 / 3, [1 / 3], [1] * 1e39
                        """, "--print", "json").succeeded().tensors())
                .containsExactly(
                        new double[] {1},
                        new double[] {0},
                        new double[] {1.0000889e-12},
                        new double[] {1.0 / 3},
                        new double[] {0.33333334},
                        new double[] {Double.POSITIVE_INFINITY});
    }

    @Test
    void sizesAndWholeParamsStayExact() {
        assertThat(inF32("""
                        param n = 1
                        for i in range(n, n + 2) {
                          print f"{i} {i % 10} {i > n} {i == n} {i - n}", arange(2)[i - n]
                        }
                        print f"{n} {n % 10}"
                        """, "n=33554433").succeeded().out())
                .containsSubsequence("33554433 3 0 1 0", "33554434 4 1 0 1", "33554433 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "take(broadcast(7, 16777220), big)",
                "broadcast(7, 16777220)[big[0]]",
                "uniform(big[0], 1)",
                "normal(-big[0], 1)"
            })
    void anIndexOrASeedFromATensorFailsFromTwoToThe24(String use) {
        String source = "precision f32\nparam at = 1.5\nlet big = [at]\nprint " + use;
        for (String device : DEVICES) {
            Run run = Run.program(source, "-O1 at=16777216 --device " + device);

            assertThat(run.err())
                    .as(device)
                    .startsWith("mg.precision: a whole number is too large for f32")
                    .contains(".mg:4:");
        }
        Run.program(source, "-O1 at=16777215").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference", "sim"})
    void drawsAreThoseOfF64Rounded(String device) {
        String source = """
                param seed = 1
                print uniform(16777217, 50), normal(16777217, 5, 10), uniform(seed, 50)
                for i in range(seed, seed + 2) {
                  print normal(i, 50)
                }
                print map(s => uniform(s, 25), [3, 4])
                """;
        List<double[]> wide = tensors(source, "seed=4000000001 --device reference");
        List<double[]> narrow = tensors(source, "seed=4000000001 --precision f32 --device " + device);

        assertThat(narrow).hasSize(6);
        for (int i = 0; i < wide.size(); i++) {
            assertThat(narrow.get(i)).containsExactly(wide.get(i), within(3e-7));
        }
    }

    @Test
    void aSeedFromATensorIsItsRoundedValue() {
        Run run = inF32(
                "param x = 0.7\nprint uniform(([x] * 10)[0], 3) == uniform(7, 3), uniform(x * 10, 3) == uniform(7, 3)",
                "--print",
                "json");

        assertThat(run.succeeded().tensors()).containsOnly(new double[] {1, 1, 1});
    }

    @Test
    void positionsPastTwoToThe24HaveDrawsOfTheirOwn() {
        String source = "print uniform(5, 4200, 4001)[-1, -6:]";

        assertThat(tensors(source, "--precision f32").getFirst())
                .containsExactly(tensors(source, "").getFirst(), within(1e-7));
    }

    @Test
    void aUniformDrawStaysBelowOne() {
        String source = "print uniform(%d, 1)".formatted(SEED_NEAR_ONE);

        assertThat((float) tensors(source, "").getFirst()[0]).isEqualTo(1);
        assertThat((float) inF32(source, "--print", "json").tensors().getFirst()[0])
                .isEqualTo(Math.nextDown(1f));
    }

    /** Equal terms all round the same way. Added one by one, they come out wrong by thousands of units in the last place. */
    @ParameterizedTest
    @CsvSource({
        "4000000, 4, --threads 2",
        "1000000, 4, --cpu x86-64",
        "1000000, 4, --no-fuse",
        "100000, 1, --device reference",
        "100000, 4, --device sim"
    })
    void longSumsLoseLittle(int n, double units, String flags) {
        String source = """
                def sums(a: tensor[? x 2], b: tensor[2 x ?], weights: tensor[? x 1]) = [
                  sum(a) / 2, col_sum(a)[0, 1], row_sum(b)[1, 0], sum(a[:, :1]), (transpose(a) @ weights)[1, 0], (b @ weights)[1, 0],
                  sum(b[0] * weights[:, 0]), cumsum(b[0])[-1],
                ]
                let a = 0.1 + 0 * uniform(1, %1$d, 2)
                print sums(a, reshape(a, 2, %1$d), ones(%1$d, 1))
                """.formatted(n);
        double exact = n * (double) 0.1f;

        assertThat(tensors(source, "--precision f32 " + flags).getFirst())
                .containsOnly(new double[] {exact}, within(units * Math.ulp((float) exact)));
    }

    @Test
    void filesAreReadInAnyPrecisionAndWrittenInF32(@TempDir Path folder) throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.mg"), "save \"wide.npy\", [1 / 3, 1e300]");
        Files.writeString(folder.resolve("table.csv"), "a,b\n0.1,16777217\n");
        Run.file(wide, "").succeeded();
        Path saves = Files.writeString(folder.resolve("saves.mg"), """
                precision f32
                let a = load("wide.npy")
                let t = table("table.csv")
                print a, t.a, t.b
                save "a.npy", a
                save "a.npz", {a}
                save "a.safetensors", {a}
                save "a.csv", {a}
                """);
        Path loads = Files.writeString(folder.resolve("loads.mg"), """
                print load("a.npy"), load("a.npz").a, load("a.safetensors").a
                """);
        for (String device : DEVICES) {
            assertThat(tensors(saves, device))
                    .containsExactly(
                            new double[] {0.33333334, Double.POSITIVE_INFINITY},
                            new double[] {0.1},
                            new double[] {16777216});
            assertThat(tensors(loads, device)).hasSize(3).containsOnly(new double[] {1f / 3, Double.POSITIVE_INFINITY});
            assertThat(folder.resolve("a.csv")).hasContent("a\n0.33333334\ninf\n");
            for (String name : List.of("a.npy", "a.npz", "a.safetensors")) {
                assertThat(folder.resolve(name))
                        .content(StandardCharsets.ISO_8859_1)
                        .containsAnyOf("'<f4'", "\"F32\"");
                Files.delete(folder.resolve(name));
            }
        }
    }

    private static List<double[]> tensors(Path file, String device) {
        return Run.file(file, "-O1 --device " + device).succeeded().tensors();
    }

    @Test
    void jsonHasTheFewestDigitsThatReadBack() {
        assertThat(inF32("print [0.1, 16777216, 3.4028235e38, 1e-45, 1.00000012]", "--print", "json")
                        .out())
                .contains("[0.1, 16777216.0, 3.4028235e+38, 1e-45, 1.0000001]");
    }

    @Test
    void closeAndTestsFollowThePrecision() {
        Path file = Run.written("""
                test "near" {
                  assert close([1.00005], 1) and not close([1.0002], 1) and not close(1.00005, 1)
                  assert epsilon([1]) == 2 ** -23 and epsilon(1) == 2 ** -52
                }
                """);

        Run.mgc("test", file, "--precision", "f32").succeeded();
        assertThat(Run.mgc("test", file).status()).isNotZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 64, 600, 4095, 4097, 8192})
    void sortsScansAndTransformsOnAGpuAgreeWithTheInterpreter(int n) {
        String source = """
                precision f32
                let a = uniform(1, %d) - 0.5
                let re, im = fft(a, a * a)
                print sort(a), argsort(a), cumsum(a), cumprod(1 + a / 100), re, im
                """.formatted(n);
        List<double[]> expected = tensors(source, "--device reference");
        List<double[]> actual = tensors(source, "--device sim");

        assertThat(actual.subList(0, 2)).containsExactlyElementsOf(expected.subList(0, 2));
        for (int i = 2; i < expected.size(); i++) {
            double greatest =
                    Arrays.stream(expected.get(i)).map(Math::abs).max().orElseThrow();
            assertThat(actual.get(i)).containsExactly(expected.get(i), within(1e-5 * greatest));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference"})
    void theLibrarysConstantsSuitF32(String device) {
        Run.program("""
                precision f32
                import "std/nn"
                import "std/ode"
                import "std/optim"
                def near(a, b) = all(close(a / b, 1, 1e-6))
                assert near(log2([3e38, 2 ** -140]), [log2(3e38), -140]) and near(log10([3e38, 1e-30]), [log10(3e38), -30])
                assert near(sinh([89, -89]), [sinh(89), sinh(-89)]) and near(cosh([89]), cosh(89))
                assert near(lgamma([0.5, 3, 100]), [lgamma(0.5), lgamma(3), lgamma(100)])
                def last(a: tensor[?]) = searchsorted(a, [inf])
                for n in range(2 ** 21, 2 ** 21 + 1) {
                  assert last(arange(n)) == n
                }
                assert close(odeint((t, y) => -y, [1], [0, 2])[1], exp(-2))
                assert all(close(minimize(p => (1 - p[0]) ** 2 + 100 * (p[1] - p[0] ** 2) ** 2 + 5, [-1.2, 1]), 1, 1e-3))
                assert all(close(cg(x => [2, 4] * x, [2, 2], 1e-10), [1, 0.5]))
                assert categorical(1, [0, 100, 0]) == 1
                """, "-O0 --device " + device).succeeded();
    }

    /** LLVM's optimiser picks instructions that the simulator must know. */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource("org.mg.tests.mlir.MlirSamples#cases")
    void theCasesEndOnTheSimulatorAsInTheInterpreter(Path file) {
        Run expected = Run.file(file, "--precision f32 --device reference");
        Run actual = Run.file(file, "--precision f32 --device sim --no-fold");

        assertThat(actual.status()).as(actual.err()).isEqualTo(expected.status());
        assertThat(actual.failure()).isEqualTo(expected.failure());
        assertThat(actual.prints()).hasSameSizeAs(expected.prints());
    }
}
