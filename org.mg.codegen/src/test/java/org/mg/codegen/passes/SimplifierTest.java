package org.mg.codegen.passes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.codegen.driver.Pipelines.count;
import static org.mg.codegen.driver.Pipelines.ops;
import static org.mg.codegen.driver.Pipelines.pipeline;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.dsl.program.ScalarFunction;

/** What is left of a program after inlining and folding. */
class SimplifierTest {
    private static final String ANY = "def any(v: tensor[?]) = v\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            transpose(ones(100, 3)) * 2 + 1           | Fill
            reshape(ones(100, 3), 300)                | Fill
            reshape([1, 2, 3, 4], 2, 2)[1]            | Constant
            reshape(reshape(a, 2, 2), 4, 1)           | Reshape
            stop_gradient(1 * a)                      |
            take(a, a) - take(2 * a, a)               | CheckWhole Gather Fill Elementwise Gather Elementwise
            reshape([1, 2], n)                        | Constant Check Reshape
            [1, 2][n]                                 | Constant Check View
            """)
    void opsLeft(String body, String kinds) {
        Program program =
                pipeline("def f(a: tensor[4], b: tensor[n]) = " + body).mg();
        assertThat(ops(program, OpKind.class).stream()
                        .map(op -> op.kind().getClass().getSimpleName())
                        .collect(joining(" ")))
                .isEqualTo(kinds == null ? "" : kinds);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            def f(a: tensor[2]) = any(any(a) + ones(3))                               | mg.add
            def f(a: tensor[2]) {; for i in range(2) {; let a = a * sum(any(a) + ones(3)); }; return a; } | mg.add
            def g(a: tensor[n]) = sum(ones(n, n)); print g(ones(2 ** 20 + 1))         | mg.alloc
            """)
    void whatIsCertainToFailEndsItsBlockWithTheCheck(String lines, String operation) {
        Program program = pipeline(ANY + lines.replace(';', '\n')).mg();
        assertThat(ops(program, OpKind.Check.class))
                .last()
                .extracting(op -> ((OpKind.Check) op.kind()).failure().headline())
                .asString()
                .startsWith(operation);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[1]", "uniform(1, 1)"})
    void everyOrderOfADerivativeSharesOneTanh(String x) {
        Program program = pipeline(
                        "let x = " + x + "\nlet y = tanh(x)\n" + "let y = grad(y, x)\n".repeat(6) + "print y")
                .mg();
        assertThat(ops(program, OpKind.Elementwise.class))
                .extracting(op -> ((OpKind.Elementwise) op.kind()).function())
                .containsOnlyOnce(ScalarFunction.TANH, ScalarFunction.TANH_SLOPE);
    }

    @Test
    void aDefThatIsCertainToFailKeepsItsSignature() {
        Func function = pipeline(ANY + "def f(a: tensor[2]) = any(any(a) + ones(3))")
                .mg()
                .exports()
                .getLast()
                .function();
        assertThat(function.body().yields()).hasSize(1);
        assertThat(function.sizeResults()).hasSize(1);
    }

    @Test
    void aCallWithAnImpossibleResultStillRunsToGiveItsOwnMessage() {
        String source = "def cut(a: tensor[n]) {\n" + "let a = sin(a)\n".repeat(1001) + "return a[3:]\n}\n"
                + "def outer(a: tensor[n]) = cut(a)\nprint outer([1])";
        assertThat(pipeline(source).mg().main().orElseThrow().body().ops())
                .extracting(op -> op.kind().getClass().getSimpleName())
                .containsExactly("Constant", "Call", "Check");
    }

    @ParameterizedTest
    @CsvSource({"p + q + 1, 0", "p * q + p + q + 1, 1", "p * p * p, 0", "p * p * p * p, 1"})
    void aLargePolynomialIsNotPutIntoADef(String size, int calls) {
        String source = "def g(a: tensor[n]) = sin(a)\ndef f(a: tensor[p x q]) = g(ones(%s))".formatted(size);
        assertThat(count(pipeline(source).mg(), OpKind.Call.class)).isEqualTo(calls);
    }

    @Test
    void aLargeDefIsCalledAndASmallerOneInlined() {
        String source = "def g(a: tensor[2]) {\n%sreturn a\n}\nprint g([1, 2])";
        assertThat(count(
                        pipeline(source.formatted("let a = sin(a)\n".repeat(1000)))
                                .mg(),
                        OpKind.Call.class))
                .isZero();
        assertThat(count(
                        pipeline(source.formatted("let a = sin(a)\n".repeat(1001)))
                                .mg(),
                        OpKind.Call.class))
                .isOne();
    }

    @Test
    void anImportedLoopBelongsToTheLineThatCallsIt(@TempDir Path folder) throws IOException {
        Path library = Files.writeString(
                folder.resolve("lib.mg"), "def g(a) {\nfor i in range(9) {\nlet a = sin(a)\n}\nreturn a\n}");
        Program program =
                pipeline("import \"%s\"\nprint g([1, 2])".formatted(library)).mg();
        assertThat(ops(program, OpKind.Elementwise.class))
                .extracting(op -> op.span().text())
                .containsExactly("g([1, 2])");
    }

    @Test
    void aDerivativeBelongsToTheOperationThatItIsOf() {
        Program program = pipeline("def f(a: tensor[2]) {\nlet y = sum(sin(a))\nreturn grad(y, a)\n}")
                .mg();
        assertThat(ops(program, OpKind.Elementwise.class))
                .extracting(op -> op.span().text())
                .containsExactly("sin(a)");
    }
}
