package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** What a failure says of the calls and the iterations that led to it. */
class TracebackTest {
    @Test
    void aFailureNamesEachCallAndIteration() {
        Run run = Run.onEveryDevice("""
                def pick(a: tensor[n], i: tensor[]) = a[i]
                def scan(f, a) {
                  let i = 0
                  while i < 9 {
                    let i = i + f(a, i)
                  }
                  return i
                }
                for lap in range(10, 0, -3) {
                  if lap < 5 {
                    print scan((a, i) => pick(a, i), [1, 2, 1])
                  }
                }
                """);
        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err().lines().skip(2))
                .containsExactly(
                        "  in pick, called at p.mg:11:26",
                        "  in the lambda, called at p.mg:5:17",
                        "  in the loop at p.mg:4:3, in iteration 3",
                        "  in scan, called at p.mg:11:11",
                        "  in the loop at p.mg:9:1, where lap = 4");
    }

    @Test
    void anAssertionShowsBothSidesAtItsFirstFailure() {
        Run run = Run.onEveryDevice("""
                def limited(p, most) {
                  assert p <= most, f"the largest is {max(p):.1f}"
                  return p
                }
                print map(scale => limited({w: scale * reshape(arange(1200), 40, 30)}, 1500).w[0, 0], [1, 2])
                """);
        assertThat(run).isEqualTo(new Run(134, "", """
                mg.assert: the largest is 2398.0
                  at p.mg:2:3: p <= most is false in p.w at [25, 1]: the left side is 1502, and the right 1500
                  in limited, called at p.mg:5:20
                  in the lambda, called at p.mg:5:7
                  in the loop at p.mg:5:7, where row = 1
                """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "sim"})
    void checkNanFindsOneThatABackwardPassMakes(String device) {
        Path file = Run.written("""
                def distance(a: tensor[n], b: tensor[n]) = sum(sqrt(a) - sqrt(b))
                def loss(w: tensor[n]) = distance(w, w) + sum(w)
                let w = [100, 50]
                for step in range(60) {
                  let w = w - grad(loss(w), w)
                }
                print w
                """);
        assertThat(Run.mgc("run", file, "--device", device).succeeded().out()).isEqualTo("[40, nan]\n");
        Run run = Run.mgc("run", file, "--check-nan", "--debug", "--device", device);
        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err().replace(file.toString(), "p.mg")).isEqualTo("""
                mg.nan: an operation made a NaN
                  at p.mg:2:26: inf + -inf is nan at [1]
                  in distance, called at p.mg:2:26
                  in loss, called at p.mg:5:20
                  in the gradient taken at p.mg:5:15
                  in the loop at p.mg:4:1, where step = 50
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            where(x > 0, 2 * log(x), 0)                  |
            grad(sum(where(x > 0, x ** 0.5, 0)), x)      |
            where(min(x) > 0, sum(sqrt(x)), 0)           |
            [1, nan, 2] * x                              |
            where(x < 3, 2 * log(x), 0)                  | log(-1) is nan at [1]
            [nan, 1, 1] + sqrt(x)                        | sqrt(-1) is nan at [1]
            [x * 0] @ [[inf], [1], [1]]                  | a product of tensor[1x3] (from -0 to 0) and tensor[3x1] (from 1 to inf) is nan at [0, 0]
            sum(x * inf)                                 | a sum of tensor[3] (from -inf to inf) is nan
            """)
    void checkNanReportsOnlyANewOneThatIsKept(String expression, String report) {
        Run run = Run.program("let x = [4, -1, 2]\nprint " + expression, "--check-nan -O1");
        assertThat(run.status()).as(run.err()).isEqualTo(report == null ? 0 : 134);
        assertThat(run.err()).contains(report == null ? "" : report);
    }
}
