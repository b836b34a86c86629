package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** When a column that meets a row draws a warning. */
class OuterBroadcastTest {
    private static final String SETTING = """
            def predict(s: tensor[n x c]) = argmax(s, 0)
            def centred(a) = a - mean(a)
            let _scores = normal(1, 6, 3)
            let _y = floor(uniform(2, 6, 1) * 3)
            let _row = reshape(arange(6), 6, 1)
            """;

    private static List<Problem> problems(String line) {
        return Each.map(
                FrontEnd.get()
                        .check(SourceFile.of(Path.of("test.mg"), SETTING + line))
                        .diagnostics(),
                Diagnostic::problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print mean(argmax(_scores, 0) == _y)",
                "print mean(_y == predict(_scores))",
                "print _y - 2 * col_mean(_scores)",
                "print row_max(transpose(_scores)) - transpose(_y)",
                "print row_sum(_scores) - transpose(_y)",
                "def f(a: tensor[n x 1], b: tensor[1 x n]) = a - b"
            })
    void aSlipDrawsOne(String line) {
        assertThat(problems(line)).containsExactly(Problem.OUTER_STRETCH);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print _row > transpose(_row)",
                "print _row >= reshape(arange(6), 1, 6)",
                "print _y - transpose(centred(_y))",
                "print row_sum(_scores ** 2) + transpose(row_sum(_scores ** 2))",
                "print row_sum(_scores) * col_sum(_scores)",
                "print _y == reshape(arange(3), 1, 3)",
                "print _y * normal(3, 1, 4)",
                "print row_sum(_scores) + transpose(row_sum(normal(3, 4, 3)))",
                "print mean(argmax(_scores, 1) == _y)"
            })
    void aTableThatIsMeantDoesNot(String line) {
        assertThat(problems(line)).isEmpty();
    }
}
