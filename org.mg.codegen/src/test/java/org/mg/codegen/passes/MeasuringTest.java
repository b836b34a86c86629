package org.mg.codegen.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.codegen.driver.Pipelines.pipeline;

import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.ir.Program;
import org.mg.codegen.machine.Cpus;
import org.mg.dsl.shape.Dim;

/** What {@code mgc bench} and {@code --profile} rely on. */
class MeasuringTest {
    /** Too large to be inlined. */
    private static final String LARGE = "def large(a) {\n" + "let a = sin(a)\n".repeat(1001) + "return a\n}\n";

    @Test
    void theTimeAfterACallGoesBackToTheCallingLine() {
        Pipeline pipeline = pipeline(LARGE + "print exp(large([1, 2]))");
        Program marked =
                LineMarks.run(pipeline.structured(Cpus.AVX2), pipeline.input().file());
        assertThat(marked.main().orElseThrow().body().ops())
                .extracting(op -> op.kind().getClass().getSimpleName())
                .containsExactly("Constant", "EnterLine", "Call", "EnterLine", "Kernel", "Print");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            let a = a + 1                                          | 10
            let a = einsum("i,i->i", a, a)                         | 10
            let a = a + sum(a[:n // 3])                            | 13
            for i in range(n - 6) {; let a = a * 2 + 1; }          | 80
            for i in range(n - 11) {; let a = a * 2; }             | 0
            let a = a + sum(large(a[8:]))                          | 2014
            for i in range(n) {; let a = a + sum(a[:i]); }         |
            """)
    void operationsForTenElements(String lines, Double expected) {
        String source = LARGE + "def f(a: tensor[n]) {\n" + lines.replace(';', '\n') + "\nreturn a\n}";
        Program program = pipeline(source).structured(Cpus.AVX2);
        assertThat(OperationCount.of(program.exports().getFirst().function(), List.of(Dim.of(10))))
                .isEqualTo(expected == null ? OptionalDouble.empty() : OptionalDouble.of(expected));
    }
}
