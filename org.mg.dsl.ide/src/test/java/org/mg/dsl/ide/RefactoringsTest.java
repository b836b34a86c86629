package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In a row, « and » mark the selection, and an empty result means that the action is not offered. */
class RefactoringsTest extends EditorTest {
    private static final String VALUES = "let a = ones(2, 3)\nlet k = 2\n";

    private void assertGives(String title, String marked, String expected) {
        String text = VALUES + lines(marked);
        TestDocument buffer = open(text.replaceAll("[«»]", ""));
        Optional<String> result =
                buffer.list("codeAction", "range", buffer.range(text.indexOf('«'), text.indexOf('»') - 1)).stream()
                        .filter(action -> Json.text(action, "title").startsWith(title))
                        .map(action -> buffer.after(Json.at(action, "edit")))
                        .findFirst();

        assertThat(result).isEqualTo(Optional.ofNullable(expected).map(row -> VALUES + lines(row)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print« a * 2 »+ 1                         | let value = a * 2⏎print value + 1
            print «a - a» - 1                         | let value = a - a⏎print value - 1
            print 2 * «(a + 1)», "value"              | let value2 = a + 1⏎print 2 * value2, "value"
            print {«a»}                               | let value = a⏎print {a: value}
            def f(p) = 1 + «exp(p)»                   | def f(p) {⏎  let value = exp(p)⏎  return 1 + value⏎}
            if «sum(a)» > 1 {⏎}                       | let value = sum(a)⏎if value > 1 {⏎}
            for _ in range(2) {⏎  print «-a»⏎}        | for _ in range(2) {⏎  let value = -a⏎  print value⏎}
            print a - «a - 1»                         |
            print map(a => «a * 2», a)                |
            print grad(sum(a), «a»)                   |
            while «sum(a)» > 1 {⏎  let a = a - 1⏎}    |
            if k {⏎} else if «sum(a)» {⏎}             |
            print k > 5 and «a[k, 0]»                 |
            """)
    void extractsALet(String marked, String expected) {
        assertGives("Extract a let", marked, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let «»t = a + 1⏎print t, exp(t) * t, t[0], {t} | print a + 1, exp(a + 1) * (a + 1), (a + 1)[0], {t: a + 1}
            let «»t = -a⏎print t ** 2                      | print (-a) ** 2
            let «»t = exp(a)⏎let a = t * 2⏎print a         | let a = exp(a) * 2⏎print a
            def f(p) {⏎  let «»n = 2 # two⏎  return p[:n]⏎} | def f(p) {⏎   # two⏎  return p[:2]⏎}
            let «»t = exp(a)⏎let a = a * 2⏎print a, t      |
            let «»t = exp(a)⏎print map(a => a + t[0], a)   |
            let «»t = exp(a)⏎for _ in range(2) {⏎  let a = a + t⏎}⏎print a |
            let «»t = a⏎for _ in range(2) {⏎  let t = t + 1⏎}⏎print t |
            let «»t = a⏎print grad(sum(t * a), t)          |
            let «»t = a⏎print t⏎print t +                  |
            let «»n = 3⏎print n                            |
            """)
    void inlinesALet(String marked, String expected) {
        assertGives("Inline", marked, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print «a * k + a» + 1                      | def extracted(a: tensor[2x3]) = a * k + a⏎⏎print extracted(a) + 1
            ` # Doc.⏎def f(v: tensor[n]) = «v / n»`    | def extracted(v: tensor[n]) = v / n⏎⏎ # Doc.⏎def f(v: tensor[n]) = extracted(v)
            def f(v, g) = «g(v)»⏎print f(a, exp)       | def extracted(g, v) = g(v)⏎⏎def f(v, g) = extracted(g, v)⏎print f(a, exp)
            def f(v: tensor[n]) {⏎  let w = v[1:]⏎  return «w * n»⏎} | def extracted(w: tensor[n-1]) = w * n⏎⏎def f(v: tensor[n]) {⏎  let w = v[1:]⏎  return extracted(w)⏎}
            «let b = a + 1⏎let c = b * b⏎let d = -c⏎»print c, d | def extracted(a: tensor[2x3]) {⏎  let b = a + 1⏎  let c = b * b⏎  let d = -c⏎  return c, d⏎}⏎⏎let c, d = extracted(a)⏎print c, d
            for i in range(2) {⏎«  let b = a * i⏎  let a = a + b»⏎}⏎print a | def extracted(a: tensor[2x3], i) {⏎  let b = a * i⏎  let a = a + b⏎  return a⏎}⏎⏎for i in range(2) {⏎  let a = extracted(a, i)⏎}⏎print a
            let y = sum(a * a)⏎print «grad(y + sum(a), a)» |
            «let w = a + 1⏎let y = sum(w * w)»⏎print grad(y + sum(w), w) |
            for _ in range(2) {⏎  «let a = a + 1⏎  break»⏎}⏎print a |
            print «k * 2»                              |
            """)
    void extractsADef(String marked, String expected) {
        assertGives("Extract a def", marked, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print «»blend(a, a[0], k)       | def blend(a: tensor[2x3], a2: tensor[3], k) {⏎  # TODO⏎  return a⏎}⏎⏎print blend(a, a[0], k)
            def f(p) = «»blend(p.w)         | def blend(w) {⏎  # TODO⏎  return w⏎}⏎⏎def f(p) = blend(p.w)
            print «»blend(a)⏎def blend(p) = p |
            """)
    void createsADefFromItsCall(String marked, String expected) {
        assertGives("Create def", marked, expected);
    }
}
