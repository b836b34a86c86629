package org.mg.codegen.passes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.codegen.driver.Pipelines.count;
import static org.mg.codegen.driver.Pipelines.def;
import static org.mg.codegen.driver.Pipelines.ops;
import static org.mg.codegen.driver.Pipelines.pipeline;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.machine.Cpus;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.util.Each;

/** What shares a kernel, and what must not. */
class FusionTest {
    private static Pipeline over(String shape, String body) {
        return pipeline("def f(a: tensor[%s]) = %s".formatted(shape, body));
    }

    private static void assertKernels(Pipeline pipeline, int onCpu, int onGpu) {
        assertThat(List.of(
                        count(pipeline.structured(Cpus.AVX2), Kernel.class),
                        count(pipeline.structured(Gpu.SM_80), Kernel.class)))
                .containsExactly((long) onCpu, (long) onGpu);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a - row_max(a)                                | 1 | 1
            exp(a) / row_sum(exp(a))                      | 1 | 1
            row_sum(a) * 2                                | 1 | 1
            a - transpose(row_max(a))                     | 2 | 2
            row_sum(a)[:4] * 2                            | 2 | 2
            transpose(a) - row_max(a)                     | 2 | 2
            softmax(a) / softmax(a)[:, 1:2]               | 1 | 2
            a[:, :4] - row_max(a)                         | 1 | 2
            take_along(a, argmax(a, 1), 1)                | 2 | 2
            take_along(a, row_sum(a), 1)                  | 2 | 2
            reshape(softmax(a), 8, 8, 1) * 2              | 1 | 1
            reshape(exp(a), 8, 1, 8) * 2                  | 1 | 1
            reshape(a, 8, 8, 1) - reshape(row_max(a), 8, 1, 1) | 1 | 1
            take(exp(a), a[0])                            | 3 | 2
            exp(a[0:1]) + a                               | 2 | 2
            a + reshape(arange(8), 1, 8)                  | 1 | 1
            transpose(exp(a) * 2) + exp(a)                | 2 | 2
            take_along(a, a, 1) - row_max(a)              | 1 | 1
            transpose(row_max(a[:, :1])) * 2              | 1 | 1
            broadcast(reshape(arange(8), 1, 8), 8, 8) @ a         | 2 | 2
            transpose(exp(a) * a) + sin(a)                | 1 | 1
            """)
    void kernelsOfASquareMatrix(String body, int onCpu, int onGpu) {
        assertKernels(over("8x8", body), onCpu, onGpu);
    }

    @ParameterizedTest
    @CsvSource({"64x20000, 1", "63x20000, 4", "63x16384, 1", "?x20000, 1", "2x?, 1", "100, 1", "?, 4"})
    void aFewLongRowsAreSharedAmongBlocksOnAGpu(String shape, int kernels) {
        assertThat(count(over(shape, "softmax(a)").structured(Gpu.SM_80), Kernel.class))
                .isEqualTo(kernels);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum(reshape(exp(a), n, 4, 8), 2)                                  | 1
            exp(reshape(exp(a), 32 * n))                                      | 1
            sum(take(a, a), 1)                                                | 1
            concat(a[:1], concat(a[1:, :1], a[1:, 1:] * 2, 1), 0)             | 3
            a[:, :16] @ a[:16] + a[:, 16:] @ a[16:32]                         | 2
            sqrt(sum(a[:, :3] ** 2, 1)) * a[:, :1]                            | 1
            max(a[:, :1] - a[:1]) + min(a[:, :1] - a[:1])                     | 3
            """)
    void whatStandsBetweenTwoKernelsGoes(String body, int kernels) {
        assertThat(count(over("n x 32", body).structured(Cpus.AVX2), Kernel.class))
                .isEqualTo(kernels);
    }

    @ParameterizedTest
    @CsvSource({
        "'one_hot(a[:, 0], 32) @ a[:32]', 1",
        "'transpose(one_hot(a[:, 0], 32)) @ a', 1",
        "'one_hot(a[:, 0], 8) @ a[:8]', 0"
    })
    void aOneHotProductLooksUp(String body, int lookups) {
        assertThat(ops(over("n x 32", body).structured(Cpus.AVX2), Kernel.class))
                .filteredOn(op ->
                        !((Kernel) op.kind()).stages().getFirst().indexReads().isEmpty())
                .hasSize(lookups);
    }

    @ParameterizedTest
    @CsvSource({"'', 2", "print h, 3"})
    void aLoopRunsForwardsOnceUnlessItPrints(String extra, int loops) {
        Program program = pipeline("let w = uniform(1, 3)\nlet h = w\nfor i in range(5) {\nlet h = sin(h * w)\n" + extra
                        + "\n}\nprint grad(sum(h * h), w)")
                .mg();

        assertThat(count(program, OpKind.Loop.class)).isEqualTo(loops);
    }

    @Test
    void aTrailingOneDoesNotHideARow() {
        assertKernels(over("8x8x1", "softmax(a, 1)"), 1, 1);
    }

    @Test
    void rowsThatACheckHasShownEqualAreFused() {
        assertKernels(def("b - broadcast(row_max(a), dim(b, 0), dim(b, 1))"), 1, 2);
    }

    /** The backward loop repeats no check, so there nothing stands between the indices and their use. */
    @Test
    void aGpuKernelNeverLooksUpIndicesThatItComputesItself() {
        Program program = pipeline("""
                def f(a: tensor[8x8], picks: tensor[8x8]) {
                  let h = a
                  for i in range(3) {
                    let h = sin(take_along(h, row_max(picks * i), 1)) + h
                  }
                  return grad(sum(h), a)
                }""").structured(Gpu.SM_80);
        assertThat(ops(program, Kernel.class)).allSatisfy(op -> {
            List<Generic> stages = ((Kernel) op.kind()).stages();
            assertThat(stages)
                    .flatExtracting(Generic::indexReads)
                    .extracting(Access::tensor)
                    .doesNotContainAnyElementsOf(Each.map(stages, Generic::result));
        });
    }

    @Test
    void aPutWaitsForTheRowsThatAreReadBeforeIt() {
        String source =
                "let a = uniform(1, 100, 3)\nfor i in range(99) {\nlet s = row_sum(a)\nlet a = put(a, i, 0)\nprint s\n}";
        assertThat(pipeline(source).listings().text(Stage.LOOPS)).doesNotContain("memcpy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sin(h)", "h + a[%d]"})
    void aVeryLongChainIsCutIntoKernels(String link) {
        String chain = IntStream.range(0, 150)
                .mapToObj(k -> "let h = " + link.formatted(k) + "\n")
                .collect(joining());
        Program program = pipeline("def f(a: tensor[150x?]) {\nlet h = a[0]\n" + chain + "return h\n}")
                .structured(Cpus.AVX2);
        assertThat(ops(program, Kernel.class))
                .flatExtracting(op -> ((Kernel) op.kind()).stages())
                .hasSizeBetween(2, 12)
                .allSatisfy(stage -> {
                    assertThat(stage.payload().nodes()).hasSizeLessThanOrEqualTo(96);
                    assertThat(stage.reads()).hasSizeLessThanOrEqualTo(16);
                });
    }

    @ParameterizedTest
    @CsvSource({"512, 1", "513, 2", "?, 2"})
    void manyIndicesAreCheckedOnTheGpu(String shape, int kernels) {
        assertThat(count(over(shape, "take(a, a)").structured(Gpu.SM_80), Kernel.class))
                .isEqualTo(kernels);
    }
}
