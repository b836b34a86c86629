package org.mg.dsl.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.mg.dsl.Fixture.assertErrors;
import static org.mg.dsl.Fixture.check;
import static org.mg.dsl.Fixture.lastBinding;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.source.Diagnostic;

class SyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let a = [[1]] «+»                   | expected an expression, found the end of the line
            let a = [[1]] «$» 2                 | unexpected character '$'
            let a = 1 «−» 2                     | unexpected character '−'
            let a = (1 + «2»                    | expected ',' or ')', found the end of the line
            let a = [1, 2«)»                    | expected ',' or ']', found ')'
            let a = f(1,«,»2)                   | expected an expression or ')', found ','
            let a = 1 < 2 «<» 3                 | expected the end of the line, found '<'
            let «=» 3                           | expected a name, found '='
            let «print» = 3                     | expected a name, found 'print'
            let a «3»                           | expected '=', found '3'
            print 3«x»                          | expected the end of the line, found 'x'
            print «"open»                       | this string has no closing '"' on its line
            print «(1 2)»                       | expected one expression between '(' and ')'
            «a» = 3                             | expected a statement, found 'a'
            «}»                                 | expected a statement, found '}'
            def f(a: tensor[2«,» 3]) = a        | expected 'x' or ']', found ','
            def f(a: tensor[«nx3»]) = a         | bad dimension 'nx3': 'x' must stand apart from a name
            def f(a: tensor[2x«]») = a          | expected a dimension, found ']'
            def f(a: «matrix») = a              | unknown type 'matrix'
            def f(a«)»                          | expected '=' or '{', found the end of the line
            for i in «rang»(3)                  | expected 'range', found 'rang'
            for i in range(3) «{»               | this '{' has no closing '}'
            """)
    void oneErrorAtItsToken(String marked, String message) {
        assertErrors(marked, message);
    }

    @Test
    void anUnclosedBracketDoesNotSwallowTheFile() {
        assertErrors(
                "let a = [[1, «2»\n\n# note\nlet b = a\nprint «c»",
                "expected ',' or ']', found the end of the line",
                "unknown name 'c'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"save \"a.npy\", a", "for i in range(2) {\n}", "def f(x) = x"})
    void anyStatementEndsAnUnclosedBracket(String next) {
        assertErrors("let a = [«[1, 2]»\n" + next, "expected ',' or ']', found the end of the line");
    }

    @Test
    void aBrokenLineStillBindsItsName() {
        assertErrors(
                "let a = «*»\n«b» = 2\ndef f(«3») = 1\nprint a + b + f(a)",
                "expected an expression, found '*'",
                "expected a statement, found 'b'",
                "expected a parameter or ')', found '3'");
    }

    @Test
    void anErrorInABlockStaysOnItsLine() {
        assertErrors(
                "for i in range(2) {\n  let a = «)»\n  print i, «b»\n}\nprint «i»",
                "expected an expression, found ')'",
                "unknown name 'b'",
                "unknown name 'i'");
    }

    @Test
    void bracesStandOnTheirOwn() {
        assertErrors("for i in range(2) { «p»rint i }\nprint [1]", "a '{' ends its line");
        assertErrors("for i in range(2) {\n  print i «}»\nprint [1]", "a '}' stands alone on its line");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2x3", "2 x 3", "2x 3", "(1+1)x3", "?x?", "2x?", "? x 3", "n x 3", "n x3", "2 x k", "2*1x4-1"})
    void xMayTouchDigits(String dimensions) {
        assertThat(lastBinding("let a: tensor[" + dimensions + "] = ones(2, 3)\nlet b = a"))
                .isEqualTo("tensor[2x3]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x", "x3", "w2x3", "tensor", "for", "in", "range", "save", "import", "return", "exp", "θ", "𝑥", "x𝑥2",
                "𠮷", "_"
            })
    void onlyThreeWordsAreReserved(String name) {
        String source =
                "def N(N: tensor[1]) = N\nlet N: tensor[1] = [1]\nfor N in range(2) {\n}\nlet last = N(N)[0:][0] ";
        assertThat(lastBinding(source.replace("N", name))).isEqualTo("tensor[]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void bracketsContinueOverAnyLineEnd(String end) {
        String source =
                "def f(\n a: tensor[1x2] # first\n b: tensor[1x2],\n) = a + b\nlet m = f([[1,\n 2,],], [[pi, # more\n\n 4]],\n)";
        assertThat(lastBinding(source.replace("\n", end))).isEqualTo("tensor[1x2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3. + .5 + 007    | 10.5
            3e2 + 1e-01      | 300.1
            -2 ** 2          | -4
            2 ** -1          | 0.5
            2 ** 3 ** 2      | 512
            7 - 2 - 1        | 4
            -7 // 2 + -7 % 2 | -3
            1 + 2 * 3 < 8    | 1
            """)
    void numbersAndPrecedence(String expression, String value) {
        assertThat(lastBinding("let k = " + expression)).isEqualTo("number " + value);
    }

    @Test
    void nestingHasALimitButChainsHaveNone() {
        assertThat(lastBinding("let k = " + "(".repeat(1000) + "1" + ")".repeat(1000)))
                .isEqualTo("number 1");
        assertThat(lastBinding("let k = 0" + " + -1".repeat(20_000))).isEqualTo("number -20000");
        for (String deep :
                List.of("(".repeat(100_000), "-".repeat(100_000), "2 ** ".repeat(100_000), "[".repeat(100_000))) {
            assertThat(check("let k = " + deep + "1").errors())
                    .extracting(Diagnostic::message)
                    .containsExactly("nesting is deeper than the limit of 1000 levels");
        }
    }

    @Test
    void aFileOfDataIsGivenUp() {
        assertThat(check("1,2\n".repeat(1_000_000)).errors())
                .hasSize(10_001)
                .last()
                .extracting(Diagnostic::message)
                .isEqualTo("after 10,000 syntax errors, the rest is skipped; is this file a program?");
    }

    @Tag("slow")
    @Test
    void anyDamageGivesDiagnosticsInsideTheFile() {
        String source = """
                import "none.mg"
                def f(a: tensor[n x 2], b) -> tensor[n x 2], tensor[] {
                  let c: tensor[?x2] = a * b[1:, -1] ** 2
                  return c, sum(contract(a, (0 1), c, (0, 1)))
                }
                let w = [[1, 2], [3, pi]]
                for i in range(dim(w, 0) // 2) {
                  let w, y = f(put(w, i, take(w, 0)), ones(2, 2, 2))
                  print "step", grad(y, w) @ einsum("ij->ji", w)
                }
                save "w.npy", concat(w, reshape(w, 2, 2), 0)
                """;
        List<String> tokens = Pattern.compile("\\w+|\"[^\"]*\"|\\W")
                .matcher(source)
                .results()
                .map(match -> match.group())
                .toList();
        Random random = new Random(7);
        for (int trial = 0; trial < 3000; trial++) {
            List<String> damaged = new ArrayList<>(tokens.subList(trial % 2 == 0 ? 0 : 4, tokens.size()));
            for (int edit = random.nextInt(3); edit >= 0; edit--) {
                String other = tokens.get(random.nextInt(tokens.size()));
                int at = random.nextInt(damaged.size());
                damaged.set(at, List.of("", other, damaged.get(at) + other).get(random.nextInt(3)));
            }
            String text = String.join("", damaged);
            assertThatCode(() -> assertThat(check(text).diagnostics())
                            .allMatch(diagnostic -> diagnostic.span().length() > 0
                                    && diagnostic.span().end() <= text.length()))
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }
}
