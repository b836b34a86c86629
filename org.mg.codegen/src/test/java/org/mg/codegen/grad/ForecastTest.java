package org.mg.codegen.grad;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.mg.codegen.ir.Program;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.source.SourceFile;

class ForecastTest {
    private static final String CURVE = "tanh(x * x) * exp(x)";

    private static final List<String> FORMS = List.of(
            "(%s + %s)",
            "(%s - %s)",
            "(%s * %s)",
            "(%s * %s)",
            "(%s / %s)",
            "(%s @ %s)",
            "(%s ** %s)",
            "(%s ** 3)",
            "maximum(%s, %s)",
            "where(%s > 0, x, %s)",
            "sin(%s)",
            "tanh(%s)",
            "exp(%s)",
            "relu(%s)",
            "floor(%s)",
            "stop_gradient(%s)",
            "transpose(%s)",
            "softmax(%s)",
            "(x * sum(%s))",
            "put(%s, 0, %s[1])",
            "f(%s, %s)",
            "f(%s, %s)",
            "f(x, x)");

    private static Program translated(String source) {
        CheckedProgram checked = FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source));
        assertThat(checked.errors()).as(source).isEmpty();
        return new Program(List.of(), Optional.of(new Translator(false).function(checked.main())));
    }

    /** Of the ops that expansion builds. */
    private static double shareForeseen(String source) {
        Program program = translated(source);
        OperationBudget foreseen = new OperationBudget();
        Forecast.spend(program, foreseen);
        OperationBudget built = new OperationBudget();
        Gradients.expand(program, built);
        return (double) foreseen.spent() / (double) built.spent();
    }

    private static String inOneFunction(String curve, int order) {
        return "let x = ones(2, 2)\nlet y = " + curve + "\n" + "let y = grad(sum(y), x)\n".repeat(order) + "print y";
    }

    private static String inDefs(int order) {
        return IntStream.rangeClosed(1, order)
                .mapToObj(k -> "def d%d(x) = grad(d%d(x), x)\n".formatted(k, k - 1))
                .collect(joining("", "def d0(x) = " + CURVE + "\n", "print d" + order + "([1])"));
    }

    private static String throughALoop(int order) {
        return inOneFunction("x\nfor i in range(3) {\nlet y = tanh(y * x)\n}", order);
    }

    private static String term(Random random, int depth, String other, boolean mayCall) {
        if (depth == 0) {
            return random.nextInt(4) == 0 ? other : "x";
        }
        String form = FORMS.get(random.nextInt(FORMS.size()));
        return !mayCall && form.startsWith("f(")
                ? "x"
                : form.formatted(
                        term(random, depth - 1, other, mayCall), term(random, random.nextInt(depth), other, mayCall));
    }

    /** Or it would refuse programs that are within the limit. */
    @Test
    void neverCountsMoreThanExpansionBuilds() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            String loop = "\nfor i in range(2) {\nlet y = " + term(random, 1, "y", true) + " * y\n}";
            String source = "def f(x, z) = " + term(random, 2, "z", false) + "\nlet c = eye(2)\n"
                    + inOneFunction(term(random, 3, "c", true) + (seed % 4 == 0 ? loop : ""), 1 + random.nextInt(4));
            assertThat(shareForeseen(source)).as(source).isLessThanOrEqualTo(1);
        }
    }

    @Test
    void norWhereManyCallsShareAPullback() {
        for (String term : List.of("f(x, x)", "f(x, x) * x", "x * x + f(x, sin(x))", "f(f(x, x), x)")) {
            String sum = String.join(" + ", Collections.nCopies(100, term));
            for (int order = 1; order <= 3; order++) {
                assertThat(shareForeseen("def f(x, z) = sin(x) * z\n" + inOneFunction(sum, order)))
                        .as(term)
                        .isLessThanOrEqualTo(1);
            }
        }
    }

    @Test
    void countsMostOfAHighDerivative() {
        assertThat(shareForeseen(inOneFunction(CURVE, 8))).isBetween(0.9, 1.0);
        assertThat(shareForeseen(inDefs(8))).isBetween(0.5, 1.0);
    }

    @Test
    void aRunawayIsRefusedWithLittleOfItBuilt() {
        for (String source : List.of(inOneFunction(CURVE, 40), inDefs(40), throughALoop(40))) {
            // Room for 209,715 ops.
            OperationBudget budget = new OperationBudget(64 << 20);
            assertThatThrownBy(() -> Gradients.expand(translated(source), budget))
                    .isInstanceOfSatisfying(
                            LimitException.class,
                            limit ->
                                    assertThat(limit.diagnostic().span().text()).startsWith("grad("));
            assertThat(budget.spent()).as(source).isLessThan(10_000);
        }
    }

    @Test
    void aHighOrderAloneIsNoReasonToRefuse() {
        for (String curve : List.of("sin(x)", "exp(2 * x)", "x * x * x * x * x")) {
            assertThat(shareForeseen(inOneFunction(curve, 40))).isBetween(0.0, 1.0);
        }
    }
}
