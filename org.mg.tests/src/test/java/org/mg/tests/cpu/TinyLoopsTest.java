package org.mg.tests.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.mg.tests.support.Run;

/** Loops whose tensors stay in registers. */
class TinyLoopsTest {
    private static final String SOLVER = """
            def slope(s, k) = concat(s[1:], -s[:1] - k * s[1:] * abs(s[1:]), 0)
            let k = [0.3]
            let s = [1, 0]
            let before = [0, 0]
            let path = zeros(100, 2)
            for step in range(100) {
              let swapped = before
              let before = s
              let s = s + 0.1 * slope(swapped + 0.05 * slope(s, k), k)
              if step % 40 == 0 {
                print step, s
                let s = put(s, 0, 1)
              }
              while s[1] < -0.5 {
                let s = s / 2
              }
              let path = put(path, step, s)
            }
            print s, before, sum(path * path), grad(sum(path * path) + s[0], k)
            """;

    @Test
    void swapsBranchesInnerLoopsAndTapesGiveTheInterpretersBits() {
        String expected = Run.program(SOLVER, "--device reference --strict-fp")
                .succeeded()
                .out();

        assertThat(Run.program(SOLVER, "--strict-fp").out()).isEqualTo(expected);
        assertThat(Run.program(SOLVER, "--strict-fp -O0").out()).isEqualTo(expected);
    }

    @Test
    void anIterationNeitherAllocatesNorCalls() {
        Path file = Run.written("""
                def orbit(s: tensor[2], k: tensor[1]) {
                  for step in range(1000) {
                    let s = s + 0.01 * concat(s[1:], -k * s[:1], 0)
                  }
                  return s
                }
                """);

        assertThat(Splitter.on("\n}\n")
                        .splitToList(
                                Run.mgc("llvm", file, "--optimized").succeeded().out()))
                .filteredOn(routine -> routine.contains("define hidden")
                        && routine.contains("@orbit_loop_0(")
                        && !routine.contains("@orbit_0.host"))
                .singleElement(STRING)
                .doesNotContain("alloca", "@mgrt_", "_kernel_");
    }

    /** The loop that records the tape has taken the original's place. */
    @Test
    void aFailureNamesItsIteration() {
        Run run = Run.onEveryDevice("""
                let w = [1, 2, 3]
                let s = [0]
                for step in range(50) {
                  let s = s * s + take(w, [step // 10]) / 100
                }
                print grad(sum(s), w)
                """);

        assertThat(run.err())
                .contains("mg.take: an index is out of range", "step = 30")
                .doesNotContain("gradient");
    }
}
