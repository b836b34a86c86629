package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeActionsTest extends EditorTest {
    private static final String VALUES = """
            let a = ones(2, 3)
            let b = ones(4, 3)
            let c = ones(3, 5)
            let v = ones(3)
            def mm(p: tensor[m x k], q: tensor[k x n]) = p @ q
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print a ¦@ b                     | Transpose the right operand                | print a @ transpose(b)
            print (c + 1) ¦@ transpose(a)    | Transpose the left operand                 | print transpose(c + 1) @ transpose(a)
            print a ¦@ transpose(c + 1)      | Do not transpose the right operand         | print a @ (c + 1)
            print mm(a, ¦b)                  | Transpose 'b'                              | print mm(a, transpose(b))
            print ¦maximum(a, ones(3, 2))    | Transpose 'a'                              | print maximum(transpose(a), ones(3, 2))
            print 2 * c ¦@ a                 | Swap the operands                          | print a @ (2 * c)
            print a ¦* c                     | Change '*' to the matrix product '@'       | print a @ c
            print (a ¦@ # why⏎ a)            | Change '@' to the elementwise product '*'  | print (a * # why⏎ a)
            print 2 ¦@ a                     | Change '@' to the elementwise product '*'  | print 2 * a
            print mm(c, ¦a)                  | Swap the arguments 'c' and 'a'             | print mm(a, c)
            print a ¦@ v                     | Reshape the right operand to a column      | print a @ reshape(v, 3, 1)
            print a ¦+ v                     | Reshape the right operand to a row         | print a + reshape(v, 1, 3)
            def f(u: tensor[n]) = ¦u @ eye(n) | Reshape the left operand to a row         | def f(u: tensor[n]) = reshape(u, 1, n) @ eye(n)
            def f(u: tensor[?]) = ¦u @ eye(2) | Reshape the left operand to a row         | def f(u: tensor[?]) = reshape(u, 1, dim(u, 0)) @ eye(2)
            print ¦b - row_mean(a)           | Change 'row_mean' to 'col_mean'            | print b - col_mean(a)
            let s = col_sum(c)⏎print ¦a @ s  | Change 'col_sum' to 'row_sum'              | let s = row_sum(c)⏎print a @ s
            let t: tensor[3x2] = ¦a          | Change the declared type to tensor[2x3]    | let t: tensor[2x3] = a
            def f(p: tensor[n x 2]) -> tensor[2 x n] {⏎  return ¦p⏎} | Change the declared type to tensor[n x 2] | def f(p: tensor[n x 2]) -> tensor[n x 2] {⏎  return p⏎}
            def f(p: tensor[2x2]) = p⏎print f(¦a)    | Change the parameter's type to tensor[2x3] | def f(p: tensor[2x3]) = p⏎print f(a)
            def f(p: tensor[4x3]) = p⏎print f(¦a[0:1]) | Broadcast 'a[0:1]' to tensor[4x3]  | def f(p: tensor[4x3]) = p⏎print f(broadcast(a[0:1], 4, 3))
            print ¦ones(3, 1) - a[0:1]       | Broadcast explicitly                       | print broadcast(ones(3, 1), 3, 3) - a[0:1]
            print ¦ones(3, 1) - a[0:1]       | Transpose the right operand                | print ones(3, 1) - transpose(a[0:1])
            print concat(¦[a, a], 0)         | Pass the tensors without the brackets      | print concat(a, a, 0)
            print concat([a, ¦a[:1], ], 0)   | Pass the tensors without the brackets      | print concat(a, a[:1], 0)
            print concat(¦[[1], [2]], 0)     | Pass the tensors without the brackets      | print concat([1], [2], 0)
            print ¦argmax(c, 0) == ones(3, 1) | Broadcast explicitly                       | print broadcast(argmax(c, 0), 3, 5) == ones(3, 1)
            print transpose(¦1 + 2)          | Wrap '1 + 2' in [[ ]]                      | print transpose([[1 + 2]])
            print mm(¦3, a[0:1])             | Wrap '3' in [[ ]]                          | print mm([[3]], a[0:1])
            def f(p: tensor[2x3]) = p @ ¦c⏎print f(a) | Add a parameter 'c' to f          | def f(p: tensor[2x3], c: tensor[3x5]) = p @ c⏎print f(a, c)
            def f(p) = p @ ¦w⏎let w = c⏎print f(a) | Add a parameter 'w' to f             | def f(p, w) = p @ w⏎let w = c⏎print f(a, w)
            def f(p) = p @ ¦c⏎def g(c) = f(c) | Add a parameter 'c' to f                  | def f(p, c) = p @ c⏎def g(c) = f(c)
            let weights = a⏎print a @ ¦wieghts | Change to 'weights'                      | let weights = a⏎print a @ weights
            def f(p: tensor[¦nx3]) -> tensor[nx3] = p | Write tensor[n x 3]               | def f(p: tensor[n x 3]) -> tensor[n x 3] = p
            def f(p: tensor[¦𝑛x3]) = p       | Write tensor[𝑛 x 3]                        | def f(p: tensor[𝑛 x 3]) = p
            let 𝑎𝑏𝑐 = a⏎print ¦𝑏𝑎𝑐           | Change to '𝑎𝑏𝑐'                            | let 𝑎𝑏𝑐 = a⏎print 𝑎𝑏𝑐
            let t: tensor[nx3] = ¦a          | Write tensor[n x 3]                        | let t: tensor[n x 3] = a
            let t: tensor [2¦,⏎3] = my_tensor[0, 1] | Write tensor[2x3]                   | let t: tensor [2x3] = my_tensor[0, 1]
            print [[1¦e−3]]                  | Write '-'                                  | print [[1e-3]]
            let t: tensor[5x2] = ¦a @ c      | Transpose 'a @ c'                          | let t: tensor[5x2] = transpose(a @ c)
            def f() = ¦scale                 | Add a parameter 'scale' to f               | def f(scale) = scale
            let weights = a⏎print ¦wieghts   | Change to 'weights'                        | let weights = a⏎print weights
            print np.linalg.solve¦(np.eye(2), a) | Write 'solve(eye(2), a)'               | print solve(eye(2), a)
            print ¦concatenate([a, a + 1])   | Write 'concat(a, a + 1, 0)'                | print concat(a, a + 1, 0)
            print torch.cat¦((a, a), dim=1)  | Write 'concat(a, a, 1)'                    | print concat(a, a, 1)
            print 2 * np.dot¦(a + 1, c)      | Write '((a + 1) @ c)'                      | print 2 * ((a + 1) @ c)
            print ¦dot(v, v)                 | Write 'sum(v * v)'                         | print sum(v * v)
            print a.sum¦(axis=0, keepdims=True) + np.zeros((2, 3)) | Write 'sum(a, 0)'    | print sum(a, 0) + zeros(2, 3)
            print sum(a, axis¦=0)            | Write 'sum(a, 0)'                          | print sum(a, 0)
            print ¦tranpose(a)               | Change to 'transpose'                      | print transpose(a)
            print ¦f(a)⏎# Doc.⏎def f(p) = p  | Move def f above its use                   | # Doc.⏎def f(p) = p⏎print f(a)⏎
            def f(p: tensor[2¦, 3], q: tensor[n,?]) = p | Write tensor[2x3]               | def f(p: tensor[2x3], q: tensor[n x ?]) = p
            def f(p: tensor[¦nx3], q: tensor[max_len]) = p | Write tensor[n x 3]          | def f(p: tensor[n x 3], q: tensor[max_len]) = p
            def f(p: tensor[3¦xn]) = p       | Write tensor[3 x n]                        | def f(p: tensor[3 x n]) = p
            def f(p: tensor[2¦×3]) = p       | Write tensor[2x3]                          | def f(p: tensor[2x3]) = p
            print a ¦− 1 – 2, "−" # −        | Write '-'                                  | print a - 1 - 2, "−" # −
            print ¦“a – b”, a                | Write plain quotes                         | print "a – b", a
            print ¦'it', a                   | Write plain quotes                         | print "it", a
            print a¦^2;                      | Write '**'                                 | print a**2
            ¦t = a⏎print t                   | Insert 'let'                               | let t = a⏎print t
            let ¦t = a # Gone.⏎print a       | Remove the unused let                      | print a
            let ¦t = a                       | Rename to '_t'                             | let _t = a
            let ¦t = a @ c⏎print t           | Insert the inferred type tensor[2x5]       | let t: tensor[2x5] = a @ c⏎print t
            def ¦f(p: tensor[n]) = [p, p]    | Insert the inferred type tensor[2 x n]     | def f(p: tensor[n]) -> tensor[2 x n] = [p, p]
            def ¦f(p: tensor[?x?], q: tensor[?x3]) -> tensor[?x3] = p @ q + ones(5, 3) | Name the '?' dimensions of f | def f(p: tensor[5 x m], q: tensor[m x 3]) -> tensor[5x3] = p @ q + ones(5, 3)
            def f(p: tensor[?x?], q: tensor[?x?]) = p @ q⏎print ¦f(a, a) | Name the '?' dimensions of f | def f(p: tensor[m x k], q: tensor[k x n]) = p @ q⏎print f(a, a)
            """)
    void offers(String marked, String title, String expected) {
        assertOffered(marked, title, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let p = {gain: a}⏎print p.¦gian @ b    | Change to 'gain'                 | let p = {gain: a}⏎print p.gain @ b
            print {"a b": a}[¦"a v"]               | Change to 'a b'                  | print {"a b": a}["a b"]
            def f(p) = p.gian⏎print ¦f({gain: a})  | Change to 'gain'                 | def f(p) = p.gain⏎print f({gain: a})
            type Net = tensor[2]⏎def f(p: ¦Nte) = p | Change to 'Net'                 | type Net = tensor[2]⏎def f(p: Net) = p
            let gain = a⏎print {¦gian}             | Change to 'gain'                 | let gain = a⏎print {gian: gain}
            print ¦{gain: a} + {gian: a}           | Change the field 'gian' to 'gain' | print {gain: a} + {gain: a}
            type T = {w: tensor[3]}⏎let p: T = ¦{v} | Change the field 'v' to 'w'     | type T = {w: tensor[3]}⏎let p: T = {w: v}
            def f(p: {gain: tensor[3]}) = p⏎let q = {gian: v}⏎print f(¦q) | Change the field 'gian' to 'gain' | def f(p: {gain: tensor[3]}) = p⏎let q = {gain: v}⏎print f(q)
            let p = {v, c}⏎print a @ ¦p            | Write p.c                        | let p = {v, c}⏎print a @ p.c
            print ¦(a + 1).T                       | Write transpose(a + 1)           | print transpose(a + 1)
            print ¦a.shape[1]                      | Write dim(a, 1)                  | print dim(a, 1)
            print ¦a.ndim                          | Write rank(a)                    | print rank(a)
            if ¦a > 0 {⏎}                          | Write all(...) around it         | if all(a > 0) {⏎}
            while 1 and ¦(v < 0) {⏎}               | Write any(...) around it         | while 1 and any(v < 0) {⏎}
            if v[0] {⏎  let t = a⏎}⏎print ¦t       | Insert 'let t = zeros(2, 3)' before the if | let t = zeros(2, 3)⏎if v[0] {⏎  let t = a⏎}⏎print t
            def f(u: tensor[n]) {⏎  while u[0] {⏎    let t = {u}⏎  }⏎  return ¦t⏎} | Insert 'let t = {u: zeros(n)}' before the loop | def f(u: tensor[n]) {⏎  let t = {u: zeros(n)}⏎  while u[0] {⏎    let t = {u}⏎  }⏎  return t⏎}
            if v[0] {⏎  let ¦a = ones(3, 2)⏎}      | Transpose 'ones(3, 2)'           | if v[0] {⏎  let a = transpose(ones(3, 2))⏎}
            if v[0] {⏎  let ¦v = a[:1]⏎}           | Reshape 'a[:1]' to tensor[3]     | if v[0] {⏎  let v = reshape(a[:1], 3)⏎}
            let t = 0⏎while v[0] {⏎  let ¦t = t + v⏎} | Broadcast '0' to tensor[3]    | let t = broadcast(0, 3)⏎while v[0] {⏎  let t = t + v⏎}
            def f(u: tensor[2x3]) {⏎  if u[0, 0] {⏎    return u⏎  }⏎  return ¦ones(3, 2)⏎} | Transpose 'u' | def f(u: tensor[2x3]) {⏎  if u[0, 0] {⏎    return transpose(u)⏎  }⏎  return ones(3, 2)⏎}
            print f"{¦v[0]:%.2lf}"                 | Write the format '.2f'           | print f"{v[0]:.2f}"
            print f"{¦1.5:4d}"                     | Write the format '4.0f'          | print f"{1.5:4.0f}"
            print f"{¦v[0]:q} m"                   | Remove the format                | print f"{v[0]} m"
            print f"{1} is {¦a:.2f} now", 2        | Print 'a' as an item of its own  | print f"{1} is", a, "now", 2
            if 1 {⏎} ¦elif 2 {⏎}                   | Write 'else if'                  | if 1 {⏎} else if 2 {⏎}
            print (a > 0)¦&(a < 1)                 | Write 'and'                      | print (a > 0) and (a < 1)
            if 1 {⏎} else {⏎  print a ¦@ b⏎}       | Transpose the right operand      | if 1 {⏎} else {⏎  print a @ transpose(b)⏎}
            if 1 {⏎} else if sum(a ¦@ b) {⏎}       | Transpose the right operand      | if 1 {⏎} else if sum(a @ transpose(b)) {⏎}
            print map(r => r ¦@ b, [a, a])         | Transpose the right operand      | print map(r => r @ transpose(b), [a, a])
            print f"{sum(a ¦@ b)}"                 | Transpose the right operand      | print f"{sum(a @ transpose(b))}"
            let p = {a, b}⏎print p.a ¦@ p["b"]     | Transpose the right operand      | let p = {a, b}⏎print p.a @ transpose(p["b"])
            def f(p: {a: tensor[3x2]}) = p⏎print f(¦{a}) | Transpose 'a'              | def f(p: {a: tensor[3x2]}) = p⏎print f({a: transpose(a)})
            type T = {v: tensor[?], a: tensor[2x2]}⏎let p: T = ¦{v, a} | Change the declared type of a to tensor[2x3] | type T = {v: tensor[?], a: tensor[2x3]}⏎let p: T = {v, a}
            let ¦p = {a, b, c, v}⏎print p          | Insert the inferred type {a, b, c, v} | let p: {a: tensor[2x3], b: tensor[4x3], c: tensor[3x5], v: tensor[3]} = {a, b, c, v}⏎print p
            def ¦f(p: {a: tensor[?x?], b: tensor[?x3]}) = p.a @ p.b | Name the '?' dimensions of f | def f(p: {a: tensor[m x k], b: tensor[k x 3]}) = p.a @ p.b
            """)
    void offersForRecordsBranchesAndStrings(String marked, String title, String expected) {
        assertOffered(marked, title, expected);
    }

    private void assertOffered(String marked, String title, String expected) {
        TestDocument buffer = open(VALUES + lines(marked));
        List<JsonElement> actions = buffer.list("codeAction");

        assertThat(Json.texts(actions, "title")).contains(title);
        assertThat(buffer.after(Json.at(actions.get(Json.texts(actions, "title").indexOf(title)), "edit")))
                .isEqualTo(VALUES + lines(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print ¦ones(7, 8) @ c                  |
            print (a ¦@ a) + ones(2, 2)            | Transpose the right operand
            print (a ¦@ a) + b, nothing            |
            print a ¦@ b, nothing                  | Transpose the right operand
            def f(p: tensor[2x2]) = p @ p⏎print f(¦a) |
            let _t = a⏎let ¦t = 1⏎print _t         | Remove the unused let
            def f(p) = p @ ¦c                      | Add a parameter 'c' to f
            print ¦{a}.nothing                     |
            print ¦{w: 1} @ a                      |
            def f(p) = ¦f(p)                       |
            let t: tensor[n] = v⏎print ¦zzz, n     |
            let ¦t: tensor[n] = v⏎print "", n      | Rename to '_t'
            """)
    void offersNothingThatTheCheckerRefuses(String marked, String only) {
        assertThat(Json.texts(open(VALUES + lines(marked)).list("codeAction"), "title"))
                .isEqualTo(Stream.ofNullable(only).toList());
    }

    @Test
    void prefersTheFixThatSuitsTheRestOfTheFile() {
        for (Map.Entry<String, String> use : Map.of(
                        "3, 3",
                        "Transpose the left operand",
                        "2, 2",
                        "Transpose the right operand",
                        "2, 3",
                        "Change '@' to the elementwise product '*'")
                .entrySet()) {
            List<JsonElement> actions = open(VALUES + "let t = a ¦@ a\nprint t + ones(" + use.getKey() + ")")
                    .list("codeAction");

            assertThat(Json.text(actions.getFirst(), "title")).isEqualTo(use.getValue());
            assertThat(Json.texts(actions, "isPreferred")).containsExactly("true", "false", "false");
            assertThat(Json.text(actions.getFirst(), "diagnostics.0.code")).isEqualTo("matmul-shapes");
        }
    }

    @Test
    void importsAFileThatHasTheDef() throws IOException {
        write("lib/nn.mg", "def gelu(a) = a");
        write("lib/broken.mg", "def gelu(a) = b");
        write("app/main.mg", "");
        write("lib/wrong.mg", "def gelu(a, b) = a");
        TestDocument buffer = open("app/main.mg", "# About.\r\n\r\nprint ¦gelu([1])\r\n");

        List<JsonElement> actions = buffer.list("codeAction");

        assertThat(Json.texts(actions, "title"))
                .containsExactly("Import \"../lib/nn.mg\"", "Import \"std/nn\"", "Change to 'relu'", "Create def gelu");
        assertThat(buffer.after(Json.at(actions.getFirst(), "edit")))
                .isEqualTo("# About.\r\n\r\nimport \"../lib/nn.mg\"\r\n\r\nprint gelu([1])\r\n");
    }

    @Test
    void anImportComesAfterThePrecision() {
        TestDocument buffer = open("precision f32\nprint ¦gelu([1])\n");

        assertThat(buffer.after(Json.at(buffer.list("codeAction").getFirst(), "edit")))
                .isEqualTo("precision f32\nimport \"std/nn\"\nprint gelu([1])\n");
    }

    @Test
    void importsAFileThatHasTheType() throws IOException {
        write("lib.mg", "type Net = {w: tensor[2]}");

        assertThat(Json.texts(open("def f(p: ¦Net) = p.w").list("codeAction"), "title"))
                .containsExactly("Import \"lib.mg\"");
    }

    @Test
    void givesOnlyTheKindsAskedFor() {
        TestDocument buffer = open("let ¦t = [1]");

        assertThat(Json.texts(
                        buffer.list(
                                "codeAction", "context", Map.of("diagnostics", List.of(), "only", List.of("refactor"))),
                        "kind"))
                .containsExactly("refactor.rewrite");
    }
}
