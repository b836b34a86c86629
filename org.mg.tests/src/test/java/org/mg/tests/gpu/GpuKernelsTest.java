package org.mg.tests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.machine.Cpu;
import org.mg.tests.support.Run;

/** The GPU's kernels at awkward sizes, in the simulator with all its checks, against the interpreter. */
class GpuKernelsTest {
    private static final String SIM = "--device sim --no-fold ";

    /** For sizes m, k and n. */
    private static final String PRODUCTS = """
            let a = uniform(1, m, k) - 0.5
            let b = uniform(2, k, n) - 0.5
            let z = a @ b + uniform(3, 1, n)
            print z, where(z > 0.5, z * z / 3, -z), transpose(uniform(4, k, m)) @ transpose(uniform(5, n, k))
            print einsum("xmk,xkn->xnm", uniform(6, 2, m, k), uniform(7, 2, k, n)), a @ uniform(8, k, 1), uniform(9, 1, k) @ b
            print einsum("mjk,kxnj->xmn", uniform(10, m, 2, k), uniform(11, k, 3, n, 2))
            """;

    /** For sizes r and c. */
    private static final String PASSES = """
            let a = uniform(1, r, c) - 0.5
            let b = uniform(2, c, r)
            print a + transpose(b), permute(reshape(a, r, 1, c) * uniform(3, r, 3, c), 2, 1, 0), b
            print row_sum(a), col_sum(a), row_max(a), min(a, 0), sum(a * a) / 3, max(a), sum(a * transpose(b))
            let centred = a - row_sum(a) / 7
            let spread = sqrt(row_sum(centred * centred) + 1)
            print centred / spread, spread, a - row_max(a)
            let rows = floor(uniform(4, 3 * r) * r)
            let picked = take(a, rows)
            let columns = floor(uniform(5, r, 2 * c) * c)
            print picked, grad(sum(picked * picked), a), grad(sum(take_along(a, columns, 1) * uniform(6, r, 2 * c)), a)
            """;

    private static final String SOFTMAXES = """
            let x = normal(1, r, c) * 30
            let p = softmax(x)
            print p, log_softmax(x), softmax(x, 0), argmax(x, 1), grad(sum(p * uniform(2, r, c)), x)
            """;

    /** Sizes come from a loop's counter, so that one compiled kernel meets them all, and 0 too. */
    private static final String PASSED_SIZES = """
            for i in range(9) {
              let m = i * i * 3 % 37 + i // 8 * 60
              let k = (i + 3) * 7 % 35
              let n = (i + 6) * 11 % 44 + i % 2
            """ + PRODUCTS + """
            }
            for i in range(8) {
              let r = i * i * 3 % 37 + i // 7 * 260
              let c = (33 * i + 49) % 82
            """ + PASSES + "}\n";

    @Test
    void sizesThatArePassed() {
        Run.assertAgreesWithReference(PASSED_SIZES, SIM);
    }

    @Tag("peers")
    @ParameterizedTest
    @ValueSource(
            strings = {"--index-bits 32", "--kernel-abi descriptor", "-O0", "--no-fuse", "--arch sm_70", "--arch sm_90"
            })
    void sizesThatArePassedWithOtherOptions(String flags) {
        Run.assertAgreesWithReference(PASSED_SIZES, SIM + flags);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({"1,1,1", "7,1,33", "2,7,3", "33,33,17", "65,16,64", "5,2100,6"})
    void productsOfWrittenSizes(int m, int k, int n) {
        Run.assertAgreesWithReference("let m = %s\nlet k = %s\nlet n = %s\n".formatted(m, k, n) + PRODUCTS, SIM);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({"1,1", "1,33", "7,3", "33,7", "32,64", "3,300", "2,4100", "1100,5"})
    void passesOfWrittenSizes(int r, int c) {
        Run.assertAgreesWithReference("let r = %s\nlet c = %s\n".formatted(r, c) + PASSES + SOFTMAXES, SIM);
    }

    @Tag("peers")
    @ParameterizedTest
    @ValueSource(strings = {"sm_70", "sm_80", "sm_90"})
    void theLargestTiles(String architecture) {
        String source = "print sum(tanh(einsum(\"bik,bkj->bij\", normal(1, 64, 129, 9), normal(2, 64, 9, 65))), 0)";
        assertThat(Run.mgc("ptx", Run.written(source)).out()).contains("tiles of 128 x 128");
        Run.assertAgreesWithReference(source, SIM + "--arch " + architecture);
    }

    @Tag("peers")
    @Test
    void rowsOfEveryPassedLength() {
        Run.assertAgreesWithReference("""
                for i in range(7) {
                  let x = normal(1, 9 - i, i * i * i * 20 + i // 2 * 48 + 1)
                  let centred = x - row_sum(x) / 7
                  print row_sum(x * softmax(x)), row_max(centred / sqrt(row_sum(centred * centred) + 1))
                }
                """, SIM);
    }

    @Test
    void longReductionsAreSharedAmongBlocks() {
        String source = """
                let tall = uniform(2, 9000, 3)
                print mean(uniform(1, 30000)), col_max(tall), tall[0], row_sum(uniform(3, 2, 20000))
                for i in range(3) {
                  print sum(uniform(4, i * 8000)) + 1
                }
                """;
        assertThat(Run.program(source, SIM + "--stats").err().lines().filter(line -> line.contains("_pass2")))
                .hasSize(4);
        Run.assertAgreesWithReference(source, SIM);
    }

    @ParameterizedTest
    @ValueSource(strings = {"f64", "f32"})
    void specialValuesSurviveShuffles(String precision) {
        String source = "precision " + precision + "\n" + """
                let specials = [0, -0, inf, -inf, nan, 1, -1, 5e-324, 1e308]
                let b = broadcast(reshape(specials, 1, 9), 9, 9)
                print row_max(b[:, :4]), row_max(-b[:, :2]), min(b, 1), row_sum(b[:, :2]), argmax(b, 1), max(b[:, :2])
                print softmax(b[:, 3:4]), b[:2, 1:3] @ b[:2, :7]
                """;
        assertThat(Run.program(source, SIM).succeeded().out())
                .isEqualTo(Run.program(source, "--device reference").out());
    }

    @Tag("peers")
    @Test
    void strictArithmeticGivesTheInterpretersBits() {
        String source =
                PASSED_SIZES + "let m = 3\nlet k = 2100\nlet n = 5\n" + PRODUCTS + "let r = 2\nlet c = 9000\n" + PASSES;
        assertThat(Run.program(source, SIM + "--strict-fp")
                        .succeeded()
                        .out()
                        .equals(Run.program(source, "--device reference --strict-fp")
                                .out()))
                .isTrue();
    }

    @Tag("peers")
    @Test
    void soItDoesInF32() {
        String source = "precision f32\n" + PASSED_SIZES;

        assertThat(Run.program(source, SIM + "--strict-fp")
                        .succeeded()
                        .out()
                        .equals(Run.program(source, "--device reference --strict-fp")
                                .out()))
                .isTrue();
    }

    /** So the errors that are measured on the CPU hold for the GPU too. */
    @ParameterizedTest
    @CsvSource({"f64, 2098 - 1074", "f32, 277 - 149"})
    void theInexactFunctionsGiveTheBitsOfACpuWithFusedMultiplyAdd(String precision, String exponents) {
        assumeTrue(Cpu.host().hasFusedMultiplyAdd());
        String source = """
                precision %s
                let anywhere = (uniform(1, 300) - 0.5) * 2 ** floor(uniform(2, 300) * %s)
                let x = concat(anywhere, normal(3, 300), normal(4, 300) * 300, [0, -0, inf, -inf, nan], 0)
                print exp(x), log(x), log1p(x), tanh(x), sigmoid(x), softplus(x), erf(x), sin(x), cos(x)
                print abs(x) ** normal(5, 905), x ** 3, x ** -0.5, expm1(x), erfc(x), atan2(x, 1 - x), x %% 3, x // 3
                """.formatted(precision, exponents);
        assertThat(Run.program(source, SIM + "-O1")
                        .succeeded()
                        .out()
                        .equals(Run.program(source, "-O1").out()))
                .isTrue();
    }

    @Test
    void narrowIndicesRefuseWhatTheyCannotHold() {
        Run passed =
                Run.program("for i in range(2) {\n  print max(arange(i * 3000000000 + 5))\n}", SIM + "--index-bits 32");
        assertThat(passed.tensors()).containsExactly(new double[] {4});
        assertThat(passed.status()).isNotZero();
        assertThat(passed.err()).contains(".mg:2", "too large for 32-bit indices", "--index-bits 32");

        Run written = Run.mgc("ptx", "--index-bits", 32, Run.written("\ndef f(a: tensor[50000 x 50000]) = -a"));
        assertThat(written.status()).isEqualTo(1);
        assertThat(written.err()).contains(".mg:2: error:", "too large for 32-bit indices");
    }

    @Test
    void aLargeNumberIsNoIndex() {
        Run.assertAgreesWithReference(
                "for i in range(2) {\n  print uniform(i * 3000000000, 3) + i * 5000000000\n}", SIM + "--index-bits 32");
    }
}
