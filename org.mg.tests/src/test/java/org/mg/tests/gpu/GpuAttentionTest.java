package org.mg.tests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** Attention whose scores stay on the chip, in the simulator against the interpreter. */
class GpuAttentionTest {
    /** For a batch b, t queries, s keys, heads of k and values of d. */
    private static final String TRAINING = """
            import "std/nn"
            let q = normal(1, b, t, k)
            let keys = normal(2, b, s, k)
            let v = normal(3, b, s, d)
            let out = causal_attention(q, keys, v)
            let dq, dk, dv = grad(sum(out * normal(4, b, t, d)), q, keys, v)
            print out, dq, dk, dv
            """;

    private static String training(int batch, int queries, int keys, int head, int values) {
        return "let b = %s\nlet t = %s\nlet s = %s\nlet k = %s\nlet d = %s\n"
                        .formatted(batch, queries, keys, head, values)
                + TRAINING;
    }

    private static long fusedKernels(String source, Object... flags) {
        return Run.mgc(Stream.concat(Stream.of("ptx", Run.written(source)), Stream.of(flags))
                        .toArray())
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.contains(" of scores that are computed in tiles"))
                .count();
    }

    @Test
    void neitherPassWritesTheScores() {
        String source = training(1, 100, 100, 5, 3);
        Run.assertAgreesWithReference(source, "--device sim");
        SimulatorTotals totals = SimulatorTotals.of(Run.program(source, "--device sim --stats"));
        assertThat(totals.bytesWritten()).isBetween(1L, 100L * 100 * Double.BYTES / 2);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({
        "2,70,97,12,20,--arch sm_70",
        "1,64,64,32,100,--arch sm_90",
        "1,129,65,3,64,--kernel-abi descriptor",
        "2,65,70,9,2,--index-bits 64"
    })
    void otherSizesAndOptions(int batch, int queries, int keys, int head, int values, String flags) {
        String source = training(batch, queries, keys, head, values);
        assertThat(fusedKernels(source, (Object[]) flags.split(" ", -1))).isEqualTo(7);
        Run.assertAgreesWithReference(source, "--device sim --debug " + flags);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({"--precision f32,1e-5", "--precision f32 --tf32,1e-2"})
    void inSinglePrecision(String flags, double tolerance) {
        String source = training(1, 70, 66, 8, 8);
        List<double[]> expected = Run.program(source, "--device reference --precision f32")
                .succeeded()
                .tensors();
        List<double[]> found =
                Run.program(source, "--device sim " + flags).succeeded().tensors();
        assertThat(found)
                .zipSatisfy(expected, (ours, theirs) -> assertThat(ours).containsExactly(theirs, within(tolerance)));
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                // A length that comes at run time.
                """
                for i in range(4) {
                  let t = 23 * i
                  let q = normal(1, t, 6)
                  let v = normal(2, t, 5)
                  let out = softmax(q @ transpose(q)) @ v
                  print out, grad(sum(sin(out)), q)
                }""",
                // Heads that share their keys, a mask from memory, and an axis of scores in two parts.
                """
                let q = normal(1, 2, 40, 4)
                let keys = normal(2, 8, 9, 4)
                let v = normal(3, 8, 9, 3)
                let scores = einsum("htk,xyk->htxy", q, keys) + bias
                let weights = exp(scores / 4)
                print einsum("htxy,xyd->dth", weights, v), einsum("htxy->th", weights)""",
                // A key that no query sees holds a NaN, which no gradient may pick up.
                """
                let q = normal(1, 64, 4)
                let keys = normal(2, 64, 4)
                let keys = where(indices(keys, 0) == 63, nan, keys)
                let scores = q @ transpose(keys)
                let out = softmax(where(indices(scores, 1) < 63, scores, -inf)) @ normal(3, 64, 2)
                let dq, dk = grad(sum(out ** 2), q, keys)
                assert dq == dq and dk == dk
                print dq, dk"""
            })
    void otherForms(String source) {
        String whole = "let bias = cumsum(normal(9, 1, 40, 8, 9), 1)\n" + source;
        assertThat(fusedKernels(whole)).isGreaterThanOrEqualTo(2);
        Run.assertAgreesWithReference(whole, "--device sim --debug");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print softmax(q @ transpose(q)) @ q, q @ transpose(q)",
                "print relu(q @ transpose(q)) @ q",
                "print softmax(q[:9] @ transpose(q)) @ q"
            })
    void otherProductsAreStored(String statement) {
        assertThat(fusedKernels("let q = normal(1, 80, 4)\n" + statement)).isZero();
    }
}
