package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** Means of times near 1.7e9 s. Added one by one, a million of them come out wrong by thousands of units in the last place. */
class LongSumsTest {
    private static final double TIME = 1_700_000_000.1;

    private static String program(int terms) {
        return """
                def along(a: tensor[? x ? x ?], weights: tensor[? x 1]) {
                  let n = dim(weights, 0)
                  let rows = reshape(a, 2, n)
                  let columns = reshape(a, n, 2)
                  let centred = rows - row_mean(rows)
                  return [
                    mean(a), col_mean(columns)[0, 1], row_mean(rows)[1, 0], mean(a, 1)[1, 0, 1], mean(columns[:, :1]),
                    mean(a[:, 1:]), (transpose(columns) @ weights)[1, 0] / n, (rows @ weights)[1, 0] / n,
                    rows[0, 0] - max(centred),
                  ]
                }
                let a = %1$s + 0 * uniform(1, 2, %2$d, 2)
                print col_mean(reshape(a, %3$d, 2)), row_mean(reshape(a, 2, %3$d)), mean(a)
                for i in range(1) {
                  print along(a[i:, i:, i:], ones(%3$d - i, 1))
                }
                """.formatted(TIME, terms / 2, terms);
    }

    @ParameterizedTest
    @CsvSource({
        "3000000, --threads 2",
        "1000000, --cpu x86-64",
        "1000000, --no-fuse",
        "100000, --device reference",
        "100000, --device sim"
    })
    void areAccurateAlongEveryAxis(int terms, String flags) {
        List<double[]> printed = Run.program(program(terms), flags).succeeded().tensors();
        assertThat(printed).hasSize(4);
        for (double[] means : printed) {
            assertThat(means).containsOnly(new double[] {TIME}, within(128 * Math.ulp(TIME)));
        }
    }

    @Test
    void keepInfinitiesAndNans() {
        String source = """
                let a = concat(ones(300, 3), [[inf, nan, 1e308]], ones(9000, 3), [[1, 1, 1e308]], 0)
                print col_sum(a), row_sum(transpose(a) + 0), sum(a[:, :1]), sum(a[301:-1])
                """;
        double[] sums = {Double.POSITIVE_INFINITY, Double.NaN, Double.POSITIVE_INFINITY};
        for (String flags : List.of("--no-fuse", "--device reference")) {
            assertThat(Run.program(source, flags).succeeded().tensors())
                    .containsExactly(sums, sums, new double[] {Double.POSITIVE_INFINITY}, new double[] {27_000});
        }
    }
}
