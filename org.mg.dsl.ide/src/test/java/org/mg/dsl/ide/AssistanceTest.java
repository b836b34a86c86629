package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.util.Each;

class AssistanceTest extends EditorTest {
    private static final String VALUES = "let k = 4\nlet good = ones(3, 5)\nlet bad = ones(4, 5)\nlet a = ones(2, 3)\n";

    /** The values come first, nearest first, and the predefined numbers last. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            print ¦⏎let later = 1                              | a bad good k
            let b = exp(1 + ba¦                                | a bad good k
            let b = a @ ¦                                      | good a bad k
            let b = sum((a @ good) * 2 @ (transpose(a) @ g¦    | a bad good k
            print transpose(bad) @ ¦ + 1                       | bad a good k
            def f(p: tensor[n x 3]) = p + ¦                    | p n k
            def f(p) {⏎  let t = p⏎  return ¦⏎}                | t p k
            def f(p) {⏎  let t = p⏎  let u = ¦                 | t p k
            def f(p: tensor[n x 3], q: tensor[¦                | n k
            for i in range(3) {⏎  let t = 1⏎  print ¦⏎}        | t i a bad good k
            for i in range(¦) {⏎  let t = 1⏎}                  | a bad good k
            for i in range(3) {⏎  let t = 1⏎}⏎print ¦          | a bad good k
            print a[0, ¦                                       | a bad good k
            ¦                                                  | let matrix if ifelse for descent while print assert plot scatter image save def defblock type param test import
            def f(p) {⏎  re¦⏎}                                 | let matrix if ifelse for descent while print assert plot scatter image return
            while a {⏎  if a {⏎    ¦                           | let matrix if ifelse for descent while print assert plot scatter image break continue save
            test "t" {⏎  ¦⏎}                                   | let matrix if ifelse for descent while print assert plot scatter image
            if a {⏎} e¦                                        | else
            if a {⏎} else ¦                                    | if ifelse
            if a a¦                                            | and or
            param r = 1⏎def f(p) = ¦                           | p r k
            param r = ¦                                        |
            if k > ¦                                           | a bad good k
            if k {⏎  let t = 1⏎} else if ¦ {⏎}                 | a bad good k
            test "t" {⏎  let t = 1⏎  assert ¦⏎}                | t k
            print map(row => ¦                                 | row a bad good k
            print {w: 1, b: ¦                                  | a bad good k
            print f"{k} is {¦                                  | a bad good k
            print f"is {1 + g¦}"                               | a bad good k
            print f"is¦ {k}"                                   |
            print f"{k:¦                                       |
            type A = tensor[2]⏎let b: ¦⏎type B = A             | tensor A
            type A = tensor[2]⏎type B = {w: A, b: ¦            | tensor A
            type A = tensor[2]⏎def f(p) -> A, ¦                | tensor A
            type A = {w: tensor[¦                              | k
            type A = {w: tensor[2], ¦                          |
            let b: ¦                                           | tensor
            for i ¦                                            | in
            let ¦                                              |
            print a # a¦                                       |
            print 1¦                                           |
            print "a¦"                                         |
            """)
    void offersWhatIsInScope(String marked, String expected) {
        assertThat(labels(open(VALUES + lines(marked))).stream()
                        .takeWhile(label -> !label.equals("true"))
                        .collect(joining(" ")))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            print p.¦                                                  | w: tensor[2x3]; in: {b: tensor[4]}
            print p.i¦ + 1                                             | w: tensor[2x3]; in: {b: tensor[4]}
            let t = exp(1 + p.in.¦⏎print p                             | b: tensor[4]
            print [p, p, p][1:].in.¦ +                                 | b: tensor[2x4]
            print (p * 2)["in"].¦                                      | b: tensor[4]
            print grad(sum(p), p).in.¦                                 | b: tensor[4]
            print p["in"]["¦                                           | b: tensor[4]
            print sum(p.in["x¦"])                                      | b: tensor[4]
            print {a: p.in.¦                                           | b: tensor[4]
            print f"it is {p.in.¦                                      | b: tensor[4]
            print f"it is {p.in.¦:.2f}"                                | b: tensor[4]
            if p.in.¦                                                  | b: tensor[4]
            if 1 {⏎} else if sum(p.in.¦ {⏎}                            | b: tensor[4]
            for i in range(p.in.¦                                      | b: tensor[4]
            print map(r => r.¦, p.in)                                  | b: tensor[]
            print map(r => sum(r.¦), p.in                              | b: tensor[]
            def f(q: {c: tensor[n]}) = exp(q.¦                         | c: tensor[n]
            def f(q: {c: tensor[n]}) {⏎  let t = q.¦                   | c: tensor[n]
            def f(q) {⏎  let t = maximum(q.¦⏎  return t⏎}⏎print f(p.in) | b: tensor[4]
            def f(q) = q.¦⏎print f(p.in), f({c: 1})                    | b: tensor[4]; c: tensor[]
            print p.w.¦                                                |
            print nothing.¦                                            |
            print .¦                                                   |
            """)
    void offersTheFieldsOfARecord(String marked, String expected) {
        assertThat(open("let p = {w: ones(2, 3), in: {b: ones(4)}}\n" + lines(marked)).list("completion").stream()
                        .map(item -> Json.text(item, "label") + ": " + Json.text(item, "detail"))
                        .collect(joining("; ")))
                .isEqualTo(requireNonNullElse(expected, ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"p.m¦", "p[\"m¦e\"]"})
    void aFieldThatIsNoNameIsCompletedInQuotes(String marked) {
        TestDocument buffer = open("let p = {\"mean radius\": 1}\nprint " + marked);

        assertThat(buffer.after(Each.map(buffer.list("completion"), item -> Json.at(item, "textEdit"))))
                .endsWith("print p[\"mean radius\"]");
    }

    @Test
    void offersWhatAnImportBrings() throws IOException {
        write("lib.mg", "#" + " pad".repeat(50) + "\nlet eps = 2\ntype Net = {w: tensor[d]}");

        assertThat(labels(open("import \"lib.mg\"\ndef f(p: ¦"))).containsExactly("tensor", "Net");
        assertThat(labels(open("import \"lib.mg\"\ndef f(p: Net) = ¦"))).startsWith("p", "d", "eps", "true");
    }

    @Test
    void itemsHaveShapesAndReplaceWhatWasTyped() throws IOException {
        write("lib.mg", "# From afar.\ndef far(a) = a");
        TestDocument buffer = open("import \"lib.mg\"\ndef near(a) = a\n" + VALUES + "print go¦ + 1\ndef below(a) = a");

        Map<String, JsonElement> items = Maps.uniqueIndex(buffer.list("completion"), item -> Json.text(item, "label"));

        assertThat(items).containsKeys("near", "far", "softmax", "einsum").doesNotContainKey("below");
        assertThat(Json.text(items.get("good"), "detail")).isEqualTo("tensor[3x5]");
        assertThat(Json.text(items.get("far"), "documentation.value")).isEqualTo("From afar.");
        assertThat(buffer.after(List.of(Json.at(items.get("good"), "textEdit"))))
                .contains("print good + 1");
    }

    @Test
    void offersPathsOfTheRightKind() throws IOException {
        for (String name : List.of("main.mg", "other.mg", "t.csv", "notes.md", "data/w.npy", "data/x.mg")) {
            write(name, "");
        }

        assertThat(labels(open("import \"¦"))).containsExactly("std/nn", "std/optim", "std/ode", "data/", "other.mg");
        assertThat(labels(open("let a = load(\"¦\")"))).containsExactly("data/", "t.csv");
        TestDocument nested = open("let a = load(\"data/w¦\")");
        assertThat(nested.after(Each.map(nested.list("completion"), item -> Json.at(item, "textEdit"))))
                .isEqualTo("let a = load(\"data/w.npy\")");
    }

    @Test
    void aHugeScopeIsCutToWhatMatches() {
        String lets =
                IntStream.range(0, 2000).mapToObj(i -> "let v" + i + " = 1\n").collect(joining());

        JsonElement list = open("let far = 1\n" + lets + "print fa¦").ask("completion");

        assertThat(Json.text(list, "isIncomplete")).isEqualTo("true");
        assertThat(Json.texts(Json.list(list, "items"), "label")).startsWith("far", "false", "abs");
    }

    private static List<String> labels(TestDocument buffer) {
        List<JsonElement> items = buffer.list("completion");
        assertThat(Json.texts(items, "sortText")).isSorted();
        return Json.texts(items, "label");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            print f(¦                   | f(«a: tensor[2]», b)
            print f([1, 2], (1 + ¦      | f(a: tensor[2], «b»)
            print f(exp(1), ¦)          | f(a: tensor[2], «b»)
            print f(1, exp(¦))          | exp(«a»)
            print reshape(a, 1, 2, ¦    | reshape(a, «dims...»)
            print softmax(¦             | softmax(«a»)
            print softmax(a,⏎  ¦        | softmax(a, «axis»)
            print f({a: 1, b: ¦         | f(«a: tensor[2]», b)
            print f(1, (r, s) => ¦      | f(a: tensor[2], «b»)
            print f"{f(1, ¦             | f(a: tensor[2], «b»)
            if f(¦                      | f(«a: tensor[2]», b)
            print f(1, 2)¦              |
            def f(¦                     |
            """)
    void signatureHelpMarksTheParameter(String marked, String expected) {
        JsonElement help = open("def f(a: tensor[2], b) = a\n" + lines(marked)).ask("signatureHelp");

        assertThat(help.isJsonNull() ? null : shown(help)).isEqualTo(expected);
    }

    private static String shown(JsonElement help) {
        JsonElement signature = Json.at(help, "signatures." + Json.text(help, "activeSignature"));
        JsonElement parameter = Json.at(signature, "parameters." + Json.text(help, "activeParameter") + ".label");
        return new StringBuilder(Json.text(signature, "label"))
                .insert(Json.number(parameter, "1"), '»')
                .insert(Json.number(parameter, "0"), '«')
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            def mix(a: {w: tensor[2], b: tensor[]}, k) = k⏎print mi¦ | mix  | mix(${1:a}, ${2:k})
            def one() = 1⏎print ¦                                    | one  | one()
            print con¦                                               | conv | conv(${1:x}, ${2:k})
            print e¦x([1])                                           | exp  | exp
            """)
    void aFunctionComesWithItsBracketsUnlessItHasThem(String marked, String name, String inserted) {
        assertThat(open(lines(marked)).list("completion"))
                .filteredOn(item -> Json.text(item, "label").equals(name))
                .extracting(item -> Json.text(item, "textEdit.newText"))
                .containsExactly(inserted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"def", "defblock", "for", "while", "ifelse", "test", "matrix", "descent"})
    void aTemplateHasNoErrorsAsItComes(String name) {
        assertThat(open("¦").list("completion"))
                .filteredOn(item -> Json.text(item, "label").equals(name))
                .map(item -> Json.text(item, "textEdit.newText").replaceAll("\\$\\{\\d:([^}]*)}|\\$0", "$1"))
                .singleElement()
                .satisfies(program -> {
                    assertThat(program).isNotEqualTo(name);
                    assertThat(open(name + ".mg", program).diagnostics())
                            .noneMatch(diagnostic -> Json.number(diagnostic, "severity") == 1);
                });
    }
}
