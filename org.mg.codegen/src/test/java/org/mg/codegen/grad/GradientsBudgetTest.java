package org.mg.codegen.grad;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.codegen.ir.Program;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.SourceFile;

class GradientsBudgetTest {
    @Test
    void smallFunctionsAndTheirDerivativesCountTogether() {
        String source = "def f0(a) = a\n"
                + IntStream.rangeClosed(1, 30)
                        .mapToObj(k -> "def f%d(a) = f%d(a)%s\n".formatted(k, k - 1, " * a".repeat(30)))
                        .collect(joining())
                + "let w = [1]\nprint grad(f30(w), w)";
        Program program = translated(source);
        assertThat(Gradients.expand(program).functions()).allMatch(function -> function.size() < 200);

        // A mebibyte has room for about 3,300 ops: more than the derivatives have, and less than all.
        assertThatThrownBy(() -> Gradients.expand(program, new OperationBudget(1 << 20)))
                .isInstanceOfSatisfying(
                        LimitException.class,
                        limit -> assertThat(limit.diagnostic().span().text()).isEqualTo("grad(f30(w), w)"));
    }

    /** Some of these stop growing, or shrink. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "tanh(x * x) * exp(x) | 7",
                "x * x * x * exp(ones(1)) | 40",
                "x * x * x + exp(x) | 12",
                "sin(x) | 12",
                "exp(exp(x)) | 8",
                "exp(x) * exp(x) | 8",
                "sin(x) * x | 9",
                "sum(cos(x) * sigmoid(x) / x) | 5",
                "relu(x * x) * tanh(sin(x) * x) | 6",
                "x * x * x * stop_gradient(exp(x) * exp(x)) | 40"
            })
    void aRowOfDerivativesThatJustFitsIsNotRefused(String function, int order) {
        Program program = derivatives(function, order);
        OperationBudget ample = new OperationBudget();
        long before = ample.left();
        int size = Gradients.expand(program, ample).main().orElseThrow().size();
        OperationBudget exact = new OperationBudget(320 * (before - ample.left()));

        assertThat(Gradients.expand(program, exact).main().orElseThrow().size()).isEqualTo(size);
        assertThat(exact.left()).isZero();
    }

    @Test
    void aLongRowOfDerivativesIsRefusedLongBeforeTheLimit() {
        OperationBudget budget = new OperationBudget();
        long allowed = budget.left();

        assertThatThrownBy(() -> Gradients.expand(derivatives("tanh(x * x) * exp(x)", 40), budget))
                .isInstanceOf(LimitException.class);
        assertThat(budget.left()).isGreaterThan(allowed - 1000);
    }

    private static Program derivatives(String function, int order) {
        return translated("let x = [1]\nlet y = " + function + "\n" + "let y = grad(y, x)\n".repeat(order) + "print y");
    }

    private static Program translated(String source) {
        Definition main =
                FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source)).main();
        return new Program(List.of(), Optional.of(new Translator(ElementType.F64, false, false).function(main)));
    }
}
