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
            print ¦1 + 2                     | Wrap '1 + 2' in [[ ]]                      | print [[1 + 2]]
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

        assertThat(Json.texts(actions, "title")).containsExactly("Import \"../lib/nn.mg\"", "Change to 'relu'");
        assertThat(buffer.after(Json.at(actions.getFirst(), "edit")))
                .isEqualTo("# About.\r\n\r\nimport \"../lib/nn.mg\"\r\n\r\nprint gelu([1])\r\n");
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
