package org.mg.tests.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.codegen.driver.Options;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.tests.support.Direct;
import org.mg.tests.support.Run;

/** The tuned kernels at awkward sizes, against the interpreter. */
class KernelsTest {
    /** Sizes reach the defs through a loop's counter, so that one compiled kernel meets them all. */
    private static final String PRODUCTS = """
            def matrix(seed, r, c) = normal(seed, r, c)
            for i in range(14) {
              let m = i * i * 5 % 29
              let k = i * 7 % 11 + i // 12 * 260
              let n = i * i * 3 % 41 + i // 10 * 250
              let a = matrix(1, m, k)
              let b = matrix(2, k, n)
              print a @ b, transpose(matrix(3, k, m)) @ transpose(matrix(4, n, k))
              print matrix(1, i % 3, k) @ matrix(2, k, 5 * n), a @ matrix(2, k, i % 2 + 1)
              print einsum("xmk,kxn->xnm", normal(5, 2, m, k), normal(6, k, 2, n))
              print einsum("mjk,knj->mn", normal(7, m, i % 3, k), normal(8, k, n, i % 3))
            }
            """;

    private static final String PASSES = """
            for i in range(12) {
              let r = i * 5 % 13 + i // 11 * 290
              let c = i * i * 7 % 43 + i // 10 * 520
              let a = normal(1, r, c)
              let b = normal(2, c, r)
              print a + transpose(b), row_sum(a), col_sum(a), row_max(a), min(a, 0), sum(a * a), max(a), sum(a * transpose(b))
              print a[:, ::2] * 2, a[:, ::-1] + a, sqrt(row_sum(a * a) + 1), reshape(a, 1, r, c) - max(reshape(a, 1, r, c), 2), sum(normal(4, 60 * r, 3, i) ** 2, 0)
              print a / (row_sum(a * a) + 1) - row_max(a), take(a, floor(uniform(3, 2 * r) * r))
            }
            """;

    static Stream<Cpu> cpus() {
        // LLVM splits vectors that are too wide for this machine, so the widest kernels can run anywhere.
        Cpu host = Cpu.host();
        return Stream.of(
                Cpu.host().plainest(),
                new Cpu(host.platform(), host.level(), 4, 16, host.hasFusedMultiplyAdd()),
                new Cpu(host.platform(), host.level(), 8, 32, host.hasFusedMultiplyAdd()));
    }

    @ParameterizedTest
    @MethodSource("cpus")
    void everyVectorWidthIsRight(Cpu cpu) {
        String source =
                PRODUCTS + PASSES + "for n in range(20) {\nprint exp(normal(1, 2, n)), sigmoid(normal(2, n))\n}";
        Options options = new Options(3, false, true, true, true, cpu, Gpu.SM_80);
        Direct.run(Direct.pipeline(source, options).libraries().cpu())
                .assertPrints(
                        Run.program(source, "--device reference").succeeded().prints());
    }

    @Test
    void strictArithmeticGivesTheInterpretersBits() {
        String source = (PRODUCTS + PASSES).replace("normal(", "uniform(")
                + "print einsum(\"ij,jk,k->i\", uniform(1, 9, 9), uniform(2, 9, 9), uniform(3, 9))";
        assertThat(Run.program(source, "--strict-fp")
                        .succeeded()
                        .out()
                        .equals(Run.program(source, "--device reference --strict-fp")
                                .out()))
                .isTrue();
    }

    @Tag("slow")
    @Test
    void anyNumberOfThreadsGivesTheSameBits() {
        String source = """
                let a = normal(1, 301, 517)
                let b = normal(2, 517, 263)
                for n in range(2) {
                  print normal(4, 7, 60000) @ normal(5, 60000, n + 1)
                  print col_sum(normal(6, 60000, n + 7)), transpose(normal(7, 9000, 20)) @ normal(8, 9000, n + 30)
                }
                print sum(a @ b), sum(exp(a)), (a @ b)[300], col_sum(a), softmax(a)[7], (a + transpose(normal(3, 517, 301)))[299]
                """;
        String alone = Run.program(source, "--threads 1").succeeded().out();
        for (int threads : new int[] {2, 3, 7}) {
            assertThat(Run.program(source, "--threads " + threads).out().equals(alone))
                    .as("%s threads", threads)
                    .isTrue();
        }
        Run.assertAgreesWithReference(source, "--threads 3");
    }

    @Test
    void reshapesShortSumsAndNestedConcatsFuseWithoutChangingABit() {
        String source = """
                let table = uniform(1, 9, 5)
                for i in range(2) {
                  let ids = floor(uniform(2, 4 + i, 3 + i) * 9)
                  print grad(sum(sum(take(table, ids), 1) ** 2), table)
                  let a = uniform(3, 6, 4 + i)
                  print sum(reshape(a * a + 1, 2, 3, 4 + i), 1), reshape(a * 2, 24 + 6 * i) * arange(24 + 6 * i), max(reshape(a / 3, 24 + 6 * i))
                  let p = uniform(4, 21 + i, 3)
                  let gap = reshape(p, 1, 21 + i, 3) - reshape(p, 21 + i, 1, 3)
                  print sum(gap / (sum(gap * gap, 2) + 1), 1), min(p, 1)
                  print concat(a[:1], concat(a[1:, :1], a[1:, 1:] * 2, 1), 0), put(a, 2, concat(a[2, 1:], a[2, :1], 0))
                }
                """;

        assertThat(Run.program(source, "--strict-fp").succeeded().out())
                .isEqualTo(Run.program(source, "--device reference --strict-fp").out());
    }

    @Test
    void anEinsumOfNoTermsIsZeroWhateverItsOtherFactors() {
        String source = """
                for i in range(2) {
                  print einsum("k,k,j->j", ones(i), ones(i), [nan, inf, 2])
                }
                """;
        assertThat(Run.program(source, "-O0").succeeded().tensors())
                .containsExactly(new double[] {0, 0, 0}, new double[] {Double.NaN, Double.POSITIVE_INFINITY, 2});
    }

    @Test
    void specialValuesSurviveVectors() {
        String source = """
                let specials = [0, -0, inf, -inf, nan, 1, -1, 5e-324, 1e308]
                let a = broadcast(reshape(specials, 9, 1), 9, 9)
                let b = transpose(a)
                print a + b, a - b, a * b, a / b, a // b, a % b, maximum(a, b), minimum(a, b), a >= b, a != b, relu(b), -b, where(a, a, b)
                print row_max(b[:, :4]), row_max(-b[:, :2]), min(b, 1), row_sum(b[:, 1:2]), argmax(b, 1), argmin(b[:, :4], 1), a[1:2, :1] @ [[1]]
                print 1 / sum(a[1, 0]), 1 / mean(a[1, 0]), 1 / max(a[1, 0])
                """;
        assertThat(Run.program(source, "--no-fold").succeeded().out())
                .isEqualTo(Run.program(source, "--device reference").out());
    }

    /** The second round leaves edges beside the squares. */
    @Test
    void transposedInputsComeInSquares() {
        Run.assertAgreesWithReference("""
                def counting(b, n, m) = reshape(arange(b * n * m), b, n, m)
                for i in range(2) {
                  let b = counting(2, 80 + i, 272 + 3 * i)
                  print transpose(b), counting(2, 272 + 3 * i, 80 + i) - transpose(b[::-1]) * 3 + transpose(b)
                }
                print transpose(cumsum(counting(1, 35, 50), 1))
                """, "", "--precision f32", "--cpu x86-64 --tile 13 -O1");
    }
}
