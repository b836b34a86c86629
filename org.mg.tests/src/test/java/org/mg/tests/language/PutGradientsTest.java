package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** A gradient through a loop of {@code put}s saves what they overwrite, and not the whole tensor for each iteration. */
class PutGradientsTest {
    /** Bodies of a loop over {@code i} that change the vector {@code a} of {@code n} elements. */
    static List<String> bodies() {
        return """
                let a = put(a, i + 1, tanh(a[i] * k + 0.1))
                let a = step(a, i, k); let s = s + a[i + 1] ** 2 * a[i]
                let a = put(a, i * 7 % n, sin(a[i] * k)); let a = put(a, floor(x[i] * 3), a[i] * k)
                let a = put(a, i, sin(a[i + 1] * k)); let b = put(b, i + 1, b[i] * a[i] + k)
                let a, b = both(a, b, i, k)
                for j in range(2) {; let a = step(a, (2 * i + j) % (n - 1), k); }
                """.lines().toList();
    }

    private static String program(String body, int length, String prints) {
        return """
                def step(a, i, k) = put(a, i + 1, tanh(a[i] * k + 0.1))
                def both(a, b, i, k) {
                  return step(a, i, k * b[i]), step(b, i, a[i])
                }
                def run(k: tensor[], x: tensor[n]) {
                  let a = x
                  let b = x / 2
                  let s = 0
                  for i in range(n - 1) {
                    %s
                  }
                  return s + sum(a * a) + sum(b * b)
                }
                let k: tensor[] = 0.9
                let x = uniform(1, %d)
                let slope = grad(run(k, x), k)
                print %s
                """.formatted(body.replace(";", "\n"), length, prints);
    }

    @ParameterizedTest
    @MethodSource("bodies")
    void agreesWithTheInterpreter(String body) {
        Run.assertAgreesWithReference(
                program(body, 9, "slope, grad(run(k, x), x), grad(slope, x)"), "-O1", "--device sim");
    }

    /** Whole tapes would take 80 GB, which the limit on the address space refuses. */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource("bodies")
    void aHundredThousandStepsFitInMemory(String body, @TempDir Path folder) throws Exception {
        String difference = "(run(k + 1e-6, x) - run(k - 1e-6, x)) / 2e-6";
        Path source = Run.written(program(body, 100_000, "slope, " + difference));
        Path executable = folder.resolve("steps");
        Run.build(source, "-o", executable).succeeded();
        List<double[]> printed = Run.of(Outcome.ofProcess(
                        folder, Map.of("MG_PRINT", "json"), List.of("bash", "-c", "ulimit -v 2000000 && ./steps")))
                .succeeded()
                .tensors();
        assertThat(printed.getFirst()[0]).isCloseTo(printed.getLast()[0], Percentage.withPercentage(0.01));
    }
}
