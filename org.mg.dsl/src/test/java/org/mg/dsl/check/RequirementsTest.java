package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.Fixture.check;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Step;
import org.mg.dsl.util.Each;

/** The checker leaves a check for run time where it has no proof, and only there. */
class RequirementsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a[:n] + zeros(n) + ones(2 * n // 2) |
            zeros(dim(tail(a), 0))              |
            zeros(less(n))                      | mg.zeros mg.zeros
            a[0]                                | mg.index
            put([a], 0, tail(a))                | mg.put
            square(a)                           |
            n * 1000                            |
            n * n                               | mg.size
            n // 2 + 1                          | mg.size
            n // 2 - 1                          | mg.size
            """)
    void checksLeft(String expression, String operations) {
        CheckedProgram program = check("""
                def tail(a: tensor[?]) = a[1:]
                def square(a: tensor[k]) = ones(k * k)
                def less(k) = k // 2 - 1
                def f(a: tensor[n]) = %s
                """.formatted(expression));
        assertThat(program.errors()).isEmpty();
        assertThat(Each.only(Step.Require.class, program.exports().getLast().definition().body().stream())
                        .map(check -> check.failure().headline().replaceFirst(":.*", ""))
                        .collect(joining(" ")))
                .isEqualTo(operations == null ? "" : operations);
    }
}
