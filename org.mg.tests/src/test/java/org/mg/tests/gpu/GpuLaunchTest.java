package org.mg.tests.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mg.tests.gpu.Matrix.columnMajor;
import static org.mg.tests.gpu.Matrix.dense;
import static org.mg.tests.gpu.Matrix.sparse;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.gpu.DeviceException;

/** Kernels launched as docs/gpu-kernels.md tells people to, from their header comments. */
class GpuLaunchTest {
    private static final String PRODUCT =
            "def f(a: tensor[m x k], b: tensor[k x n], c: tensor[1 x n]) = tanh(a @ b + c)";
    private static final String SUM = "def f(a: tensor[?x?], b: tensor[?x?]) = (a - b) * a / 2 + 1";
    private static final String TRANSPOSE = "def f(a: tensor[r x c], b: tensor[c x r]) = a - transpose(b)";
    private static final String SOFTMAX = "def f(a: tensor[r x c]) = softmax(a)";
    private static final String COLUMNS = "def f(a: tensor[r x c]) = col_mean(a)";

    @Tag("peers")
    @ParameterizedTest
    @ValueSource(strings = {"32", "64"})
    void descriptorsHonourTheirOffsetsAndStrides(String bits) {
        Object[] flags = {"--kernel-abi", "descriptor", "--index-bits", bits};
        HandLaunch.of(SUM, flags).check(sparse(7, 33), columnMajor(7, 33), sparse(7, 33));
        HandLaunch.of(TRANSPOSE, flags).check(columnMajor(33, 35), sparse(33, 35), sparse(35, 33));
        HandLaunch.of(SOFTMAX, flags).check(sparse(9, 41), columnMajor(9, 41));
        HandLaunch.of(COLUMNS, flags).check(sparse(1, 3), sparse(700, 3));
        HandLaunch.of(PRODUCT, flags).check(columnMajor(65, 7), sparse(65, 19), columnMajor(19, 7), sparse(1, 7));
        HandLaunch.of("def f(a: tensor[5x6]) = a[1:4, 2:] * a[2:, :4]", flags).check(sparse(3, 4), columnMajor(5, 6));
    }

    @Tag("slow")
    @Test
    void aDescriptorHasMlirsSevenFields() {
        String ptx = HandLaunch.of("def f(a: tensor[?x?], b: tensor[?x?]) = a + b", "--kernel-abi", "descriptor")
                .ptx();
        assertThat(ptx.lines().filter(line -> line.strip().startsWith(".param .u64")))
                .hasSize(3 * 7);
    }

    /** This is also what the largest tensors get, which need more blocks than a grid is given. */
    @Tag("peers")
    @ParameterizedTest
    @ValueSource(longs = {1, 2, Long.MAX_VALUE})
    void anyGridCoversSizesThatArePassed(long blocks) {
        HandLaunch.of(SUM).onAtMost(blocks).check(dense(33, 35), dense(33, 35), dense(33, 35));
        HandLaunch.of(TRANSPOSE).onAtMost(blocks).check(dense(33, 70), dense(33, 70), dense(70, 33));
        HandLaunch.of(SOFTMAX).onAtMost(blocks).check(dense(19, 33), dense(19, 33));
        HandLaunch.of(SOFTMAX).onAtMost(blocks).check(dense(3, 257), dense(3, 257));
        HandLaunch.of(COLUMNS).onAtMost(blocks).check(dense(1, 33), dense(260, 33));
        HandLaunch.of(PRODUCT).onAtMost(blocks).check(dense(65, 70), dense(65, 7), dense(7, 70), dense(1, 70));
    }

    @Test
    void aProductNeedsItsBarrier() {
        assertEachBarrierIsNeeded(HandLaunch.of(PRODUCT), dense(65, 7), dense(65, 33), dense(33, 7), dense(1, 7));
    }

    @Test
    void aProductNeedsItsWait() {
        HandLaunch hasty = HandLaunch.of(PRODUCT)
                .edited(ptx -> ptx.replaceAll("cp\\.async\\.wait_group\\s+1", "cp.async.wait_group 2"));

        assertThatThrownBy(() -> hasty.check(dense(65, 7), dense(65, 33), dense(33, 7), dense(1, 7)))
                .hasMessageContaining("races with a cp.async that has not been waited for");
    }

    @Test
    void otherKernelsNeedEachOfTheirs() {
        assertEachBarrierIsNeeded(HandLaunch.of(TRANSPOSE).onAtMost(1), dense(33, 35), dense(33, 35), dense(35, 33));
        assertEachBarrierIsNeeded(HandLaunch.of(COLUMNS).onAtMost(1), dense(1, 33), dense(260, 33));
    }

    private static void assertEachBarrierIsNeeded(HandLaunch launch, Matrix result, Matrix... arguments) {
        launch.check(result, arguments);
        List<MatchResult> barriers =
                Pattern.compile("bar\\.sync.*;").matcher(launch.ptx()).results().toList();
        assertThat(barriers).isNotEmpty();
        for (MatchResult barrier : barriers) {
            HandLaunch without = launch.edited(ptx -> ptx.substring(0, barrier.start()) + ptx.substring(barrier.end()));
            assertThatThrownBy(() -> without.check(result, arguments))
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("shared");
        }
    }
}
