package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.Fixture.check;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.source.Diagnostic;

/** The hints and labels that go with an error. A hint that does not apply misleads. */
class ExplanationsTest {
    private static Diagnostic errorIn(String lines) {
        return check("let a = ones(2, 3)\n" + lines.replace(';', '\n')).errors().getFirst();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print a * ones(3, 4)           | '*' multiplies element by element; the matrix product is '@'
            print a * ones(4, 3)           |
            print a + ones(3, 2)           | they would fit if one were transposed
            print a + ones(3, 4)           |
            print a @ ones(2, 4)           | the left has 3 columns and the right has 2 rows; transposing the left would fit
            print a @ ones(4, 4)           | the left has 3 columns and the right has 4 rows
            print a[0 - 1]                 | only a written minus before a constant counts from the end; write dim(a, axis) - k for -k
            print a[-3]                    |
            print a[2]                     |
            print a[:0][0]                 |
            print load("none.npy")         | with a type, as in 'let a: tensor[n x 3] = load(...)', the file may come later
            def f(b) = a                   | of the top level a def sees only numbers and params; pass 'a' as a parameter
            """)
    void hints(String lines, String hint) {
        assertThat(errorIn(lines).hint().orElse(null)).isEqualTo(hint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print where(1, a, ones(3))          | a: 2x3; ones(3): 3
            print where(a, 1, ones(3))          | a: 2x3; ones(3): 3
            print where(a, a + 1, ones(3))      | a: 2x3; ones(3): 3
            print a @ 2                         | a: 2x3; 2: number 2
            let k = 0.5; let b: tensor[k] = [1] | k: number 0.5
            def f(u: tensor[n], v: tensor[m]) = u + v | u: n; v: m; n: n is declared here; m: m is declared here
            def f(k, u: tensor[n], v: tensor[n]) = u; print f(1, a[0], [1]) | [1]: 1; tensor[n]: parameter 'v'; a[0]: 3
            def f(u: tensor[n x n]) = u; print f(a)   | a: 2x3; tensor[n x n]: parameter 'u'
            """)
    void labels(String lines, String labels) {
        assertThat(errorIn(lines).labels().stream()
                        .map(label -> label.span().text() + ": " + label.text())
                        .collect(joining("; ")))
                .isEqualTo(labels);
    }

    @Test
    void anErrorDeepInGenericDefsHasFewLabels() {
        String chain = IntStream.range(1, 30)
                .mapToObj(k -> "def f%d(b) = f%d(b);".formatted(k, k - 1))
                .collect(joining());
        assertThat(errorIn("def f0(b) = b @ b;" + chain + "print f29(a)").labels())
                .hasSize(8);
    }
}
