package org.mg.tests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mg.tests.gpu.Matrix.dense;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.simulator.KernelStatistics;
import org.mg.tests.support.Run;

/** What each kind of kernel moves, by the simulator's counts. docs/gpu-kernels.md quotes them. */
@Tag("slow")
class GpuTrafficTest {
    private static final long ELEMENTS = 64 * 96;

    private static void assertMoves(KernelStatistics counts, long read, long written) {
        assertThat(counts.launches()).isEqualTo(1);
        assertThat(counts.globalRead().bytes()).isEqualTo(read * Double.BYTES);
        assertThat(counts.globalWritten().bytes()).isEqualTo(written * Double.BYTES);
        assertThat(counts.globalRead().coalescing()).isEqualTo(1);
        assertThat(counts.globalWritten().coalescing()).isEqualTo(1);
        assertThat(counts.sharedRead().bankConflicts() + counts.sharedWritten().bankConflicts())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"64x96", "?x?"})
    void aChainOfElementwiseOpsTouchesEachElementOnce(String shape) {
        HandLaunch chain =
                HandLaunch.of("def f(a: tensor[%1$s], b: tensor[%1$s]) = (a - b) * a / 2 + 1".formatted(shape));
        assertMoves(chain.check(dense(64, 96), dense(64, 96), dense(64, 96)), 2 * ELEMENTS, ELEMENTS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"64x96", "?x?"})
    void aTransposeCoalescesOnBothSides(String shape) {
        HandLaunch transpose = HandLaunch.of("def f(a: tensor[%s]) = transpose(a)".formatted(shape));
        assertMoves(transpose.check(dense(96, 64), dense(64, 96)), ELEMENTS, ELEMENTS);
    }

    @ParameterizedTest
    @CsvSource({
        "64x96,64,96,1",
        "1x100,1,100,1",
        "3x2000,3,2000,1",
        "?x?,64,96,1",
        "?x?,3,260,1",
        "?x?,2,4096,1",
        "?x?,1,4100,1",
        "?x?,1,16384,1",
        "1x9000,1,9000,1",
        "?x?,1,16388,3"
    })
    void aRowSoftmaxIsOneLaunch(String shape, int rows, int columns, long readings) {
        HandLaunch softmax = HandLaunch.of("def f(a: tensor[%s]) = softmax(a)".formatted(shape));
        assertThat(softmax.ptx()).contains("shfl.sync").doesNotContain(".local");

        assertMoves(
                softmax.check(dense(rows, columns), dense(rows, columns)),
                readings * rows * columns,
                (long) rows * columns);
    }

    @ParameterizedTest
    @CsvSource({"row_mean,64,1", "col_mean,1,96"})
    void reductionsCoalesceAlongEitherAxis(String reduction, int rows, int columns) {
        HandLaunch mean = HandLaunch.of("def f(a: tensor[?x?]) = %s(a * a)".formatted(reduction));
        assertMoves(mean.check(dense(rows, columns), dense(64, 96)), ELEMENTS, (long) rows * columns);
    }

    @ParameterizedTest
    @CsvSource({
        "256x256,a @ b,sm_70",
        "256x256,a @ b,sm_80",
        "?x?,a @ b,sm_90",
        "256x256,transpose(a) @ transpose(b),sm_70",
        "256x256,transpose(a) @ transpose(b),sm_90"
    })
    void aProductReusesWhatItReads(String shape, String product, String architecture) {
        long multiplyAdds = 256L * 256 * 256;
        long naiveReads = 2 * multiplyAdds;
        KernelStatistics counts = HandLaunch.of(
                        "def f(a: tensor[%1$s], b: tensor[%1$s]) = %2$s".formatted(shape, product),
                        "--arch",
                        architecture)
                .check(dense(256, 256), dense(256, 256), dense(256, 256));
        assertMoves(counts, naiveReads / 64, 256 * 256);
        assertThat(counts.multiplyAdds()).isEqualTo(multiplyAdds);
        assertThat(counts.sharedRead().values() + counts.sharedWritten().values())
                .isLessThan(multiplyAdds / 2);
    }

    @ParameterizedTest
    @CsvSource({
        "a @ b,'',0.38",
        "transpose(a) @ transpose(b),'',0.38",
        "a @ b,--tf32,0.07",
        "transpose(a) @ transpose(b),--tf32,0.07"
    })
    void anF32ProductHasNoBankConflicts(String product, String flag, double sharedReads) {
        String source = "precision f32\nlet a = uniform(1, %s)\nlet b = uniform(2, %s)\nprint %s"
                .formatted(
                        product.startsWith("a") ? "64, 256" : "256, 64",
                        product.startsWith("a") ? "256, 64" : "64, 256",
                        product);
        Run run = Run.program(source, "--device sim --stats " + flag);
        SimulatorTotals totals = SimulatorTotals.of(run);
        assertThat(totals.sharedReads()).isLessThan((long) (sharedReads * 64 * 64 * 256));
        assertThat(totals.bankConflicts()).isZero();
        double[] expected = Run.program(source, "--device reference").tensors().getFirst();
        assertThat(run.tensors().getFirst()).containsExactly(expected, within(flag.isEmpty() ? 1e-4 : 0.02));
    }

    @Test
    void aProductsEpilogueStaysInRegisters() {
        HandLaunch layer = HandLaunch.of("def f(a: tensor[64x8], b: tensor[8x64], c: tensor[64x64]) = relu(a @ b + c)");
        assertMoves(
                layer.check(dense(64, 64), dense(64, 8), dense(8, 64), dense(64, 64)), 2 * 8 * 64 + 64 * 64, 64 * 64);
    }
}
