package org.mg.codegen.driver;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.codegen.driver.Pipelines.count;
import static org.mg.codegen.driver.Pipelines.def;
import static org.mg.codegen.driver.Pipelines.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.machine.Cpus;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.program.CheckedProgram;

/** What the passes make of programs, asserted by structure. */
class PipelineTest {
    private static long occurrences(String text, String regex) {
        return Pattern.compile(regex).matcher(text).results().count();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (a - b) * a / 2 + 1                          | 1
            a + transpose(b)                             | 1
            transpose(a) @ transpose(b)                  | 1
            exp(a - b) * exp(a - b) + relu(exp(a - b))   | 1
            a[1:] - a[:-1]                               | 1
            softmax(a)                                   | 1
            a / sqrt(row_mean((a - row_mean(a)) ** 2))   | 1
            sum((a - b) ** 2)                            | 1
            exp(a) @ b                                   | 2
            a - col_max(a)                               | 2
            exp(a[0:1]) + b                              | 2
            """)
    void kernelsOnTheCpu(String body, int kernels) {
        assertThat(count(def(body).structured(Cpus.AVX2), Kernel.class)).isEqualTo(kernels);
    }

    @Test
    void rowsAreFusedInsideLoopsToo() {
        String source = "def f(a: tensor[r x c]) {\nfor i in range(9) {\nlet a = softmax(a)\n}\nreturn a\n}";
        assertThat(count(pipeline(source).structured(Cpus.AVX2), Kernel.class)).isEqualTo(1);
    }

    @Test
    void aChainIsOneKernelInLlvmIrAndInPtx() {
        Pipeline chain = def("(a - b) * a / 2 + 1");
        assertThat(occurrences(chain.listings().text(Stage.LLVM), "define hidden i32 @\\w+_kernel_"))
                .isEqualTo(1);
        assertThat(occurrences(chain.listings().text(Stage.PTX), "\\.entry f_kernel_0"))
                .isEqualTo(1);
        assertThat(occurrences(chain.listings().text(Stage.PTX), "\\.entry")).isEqualTo(1);
        assertThat(chain.listings().text(Stage.PTX)).doesNotContain("fma");
    }

    @Test
    void withoutFusionEachOperationIsAKernel() {
        Pipeline chain = pipeline("def f(a: tensor[n], b: tensor[n]) = (a - b) * a / 2 + 1", false, true);
        assertThat(count(chain.structured(Cpus.AVX2), Kernel.class)).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a @ b", "contract(a, (0), b, (1))", "einsum(\"ik,jk->ji\", a, b)", "grad(sum(exp(a @ b)), b)"})
    void everySpellingOfAProductReachesTheTiledKernel(String body) {
        assertThat(def(body).listings().text(Stage.LOOPS)).contains("call @mgrt_contract(");
    }

    @Test
    void transposingTwiceCostsNothing() {
        assertThat(count(def("transpose(transpose(a))").mg(), OpKind.class)).isZero();
    }

    @Test
    void equalValuesAreComputedOnce() {
        Program program = def("a @ b + a @ b").mg();
        assertThat(count(program, OpKind.Contract.class)).isEqualTo(1);
        assertThat(count(program, OpKind.Check.class)).isEqualTo(1);
    }

    @Test
    void deadCodeGoesButItsChecksStay() {
        Program program = pipeline("def f(a: tensor[?x?], b: tensor[?x?]) {\n let _unused = a @ b\n return a\n}")
                .mg();
        assertThat(count(program, OpKind.Contract.class)).isZero();
        assertThat(count(program, OpKind.Check.class)).isEqualTo(1);
    }

    @Test
    void onlySmallExactOperationsAreFolded() {
        String small = "print transpose([[1, 2], [3, 4]]) * 2 + [[1], [2]]";
        assertThat(pipeline(small).listings().text(Stage.MG))
                .contains("dense<[[3.0, 7.0], [6.0, 10.0]]>")
                .doesNotContain("mg.add");
        assertThat(pipeline(small, true, false).listings().text(Stage.MG))
                .contains("mg.add", "mg.scalar", "mg.transpose");
        assertThat(pipeline("print exp([1, 2])").listings().text(Stage.MG)).contains("mg.exp");
        assertThat(pipeline("print [" + "1, ".repeat(65) + "] * 2").listings().text(Stage.MG))
                .contains("mg.scalar");
    }

    @Test
    void likeKernelsAreEmittedOnceEvenWhenTheirNumbersDiffer() {
        String steps = IntStream.range(2, 300)
                .mapToObj(step -> "let w = w - w @ w * " + step + "\n")
                .collect(joining());
        String loops = pipeline("let w = uniform(1, 9, 9)\n" + steps + "print w")
                .listings()
                .text(Stage.LOOPS);
        assertThat(occurrences(loops, "(?m)^kernel @main_kernel")).isEqualTo(7);
        assertThat(loops).contains("mgrt_replay");
    }

    @Test
    void kernelsOfVeryManySizesShareOne() {
        String prints = IntStream.range(100, 300)
                .mapToObj(size -> "print uniform(1, " + size + ")\n")
                .collect(joining());
        assertThat(occurrences(pipeline(prints).listings().text(Stage.LOOPS), "(?m)^kernel @main_kernel"))
                .isEqualTo(33);
    }

    @Test
    void theBudgetForInliningIsTheWholePrograms() {
        String chain = IntStream.range(1, 2000)
                .mapToObj(k -> "def f%d(a: tensor[2]) = sin(f%d(a))\n".formatted(k, k - 1))
                .collect(joining());
        assertThat(count(pipeline("def f0(a: tensor[2]) = a\n" + chain).mg(), OpKind.class))
                .isLessThan(300_000);
    }

    @Test
    void inliningHasABudget() {
        String doubling = IntStream.range(1, 40)
                .mapToObj(k -> "def f%d(a: tensor[2]) = f%d(f%<d(a))\n".formatted(k, k - 1))
                .collect(joining());
        Program program = pipeline(
                        "def f0(a: tensor[2]) = sin(a)\n" + doubling + "let w = [1, 2]\nprint grad(sum(f39(w)), w)")
                .mg();
        assertThat(count(program, OpKind.class)).isLessThan(100_000);
    }

    @Test
    void aLoopStaysALoopAndKeepsOnlyTheTapesThatItNeeds() {
        String source = """
                let w = [2]
                let h = [1]
                let total = [0]
                for i in range(1000000) {
                  let h = h * w
                  let total = total + h
                }
                print grad(total, w)""";
        Program program = pipeline(source).mg();
        assertThat(count(program, OpKind.Loop.class)).isEqualTo(2);
        assertThat(count(program, OpKind.Empty.class)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "let a = put(a, i, i * ones(3))",
                "let a = put(a, i + 1, 2 * a[i])",
                "let old = a[i] + 1\nlet a = put(put(a, i, a[i + 1]), i + 1, old)",
                "for j in range(i) {\nlet a = put(a, j, a[i])\n}"
            })
    void putInALoopDoesNotCopy(String body) {
        assertThat(pipeline("let a = uniform(1, 100, 3)\nfor i in range(99) {\n" + body + "\n}\nprint a")
                        .listings()
                        .text(Stage.LOOPS))
                .doesNotContain("memcpy");
    }

    @Test
    void theGradientOfALookupInADefTouchesOnlyItsRows() {
        String source = """
                def embed(table, id) = take(table, id)
                let table = uniform(1, 5000, 4)
                let h = zeros(4)
                for i in range(100) {
                  let h = tanh(h + embed(table, i))
                }
                print grad(sum(h), table)""";
        Pipeline pipeline = pipeline(source);
        List<OpKind> onWholeTable = new ArrayList<>();
        pipeline.mg().main().orElseThrow().body().ops().stream()
                .map(Op::kind)
                .filter(OpKind.Loop.class::isInstance)
                .map(OpKind.Loop.class::cast)
                .forEach(loop -> loop.body().ops().stream()
                        .filter(op -> op.results().stream()
                                .anyMatch(result -> result.shape().staticCount() == 20_000))
                        .forEach(op -> onWholeTable.add(op.kind())));
        assertThat(onWholeTable).containsExactly(new OpKind.Scatter(0));
        assertThat(pipeline.listings().text(Stage.LOOPS)).doesNotContainPattern("memcpy.*160000");
    }

    @Test
    void putCopiesWhatIsStillNeeded() {
        assertThat(pipeline("let a = uniform(1, 100, 3)\nprint put(a, 1, 0), a")
                        .listings()
                        .text(Stage.LOOPS))
                .contains("memcpy");
    }

    @Test
    void theVectorWidthFollowsTheCpu() {
        CheckedProgram checked = ((Input.Source) def("a @ b + exp(a)").input()).program();
        Map.of(Cpus.PORTABLE, "%xmm", Cpus.AVX2, "%ymm", Cpus.AVX512, "%zmm").forEach((cpu, register) -> {
            Options options = new Options(3, false, true, true, true, cpu, Gpu.SM_80);
            String assembly =
                    new Pipeline(checked, Entries.DEFS, options).listings().text(Stage.ASM);
            assertThat(assembly).containsPattern("(mul|fmadd\\d+)pd\\s+" + register);
            assertThat(assembly.contains("%zmm")).isEqualTo(cpu.equals(Cpus.AVX512));
        });
    }

    @Test
    void theStructuredIrShowsTheFillBeforeAReduction() {
        assertThat(pipeline("def f(a: tensor[2x5]) = row_sum(a)").listings().text(Stage.STRUCTURED))
                .startsWith("""
                func.func @f(%arg0: tensor<2x5xf64>) -> tensor<2x1xf64> {
                  %0 = tensor.empty() : tensor<2x1xf64>
                  %1 = arith.constant 0.0 : f64
                  %2 = linalg.fill ins(%1 : f64) outs(%0 : tensor<2x1xf64>) -> tensor<2x1xf64>
                  %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, 0)>], \
                iterator_types = ["parallel", "reduction"]}
                """);
    }
}
