package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.Fixture.assertDiagnostics;
import static org.mg.dsl.Fixture.assertErrors;
import static org.mg.dsl.Fixture.check;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;

class DiagnosticsTest {
    private static final String VALUES = "let a = ones(2, 3)\nlet v = ones(5)\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 + «a @ a»                      | cannot multiply (matmul) shapes 2x3 and 2x3: inner dimensions differ
            «a @ v»                          | cannot multiply (matmul) shapes 2x3 and 5: both need rank 2 or more
            «ones(2, 2, 2) @ ones(3, 2, 2)»  | cannot multiply (matmul) shapes 2x2x2 and 3x2x2: batch dimensions 2 and 3 differ
            «a @ ones(2, 3, 2)»              | cannot multiply (matmul) shapes 2x3 and 2x3x2: ranks 2 and 3 differ
            «contract(a, (0), a, (1))»       | cannot contract shapes 2x3 and 2x3: paired dimensions 2 and 3 differ
            «2 @ a»                          | '@' (matrix product) needs two matrices, not a scalar
            «a + transpose(a)» - a           | cannot add shapes 2x3 and 3x2: dimensions 2 and 3 differ and neither is 1
            «ge(a, ones(2, 2))»              | cannot compare shapes 2x3 and 2x2: dimensions 3 and 2 differ and neither is 1
            «ones(5, 1) - v»                 | cannot subtract shapes 5x1 and 5: ranks 2 and 1 differ
            a * («1 / (2 - 2)»)              | division of a scalar by zero
            «dim(a, 0) % 0»                  | division of a size by zero
            [[1, 2], «[3]»]                  | matrix rows have different lengths
            [a, «b»] @ a                     | unknown name 'b'
            «dim(a, 0) * 2 ** 31 * 2 ** 30»  | this size is past the limit of 2^62
            «reshape(a, 4, 2)»               | cannot reshape 2x3 (6 elements) to 4x2 (8 elements)
            zeros(«0»)                       | bad dimension '0': use a positive integer
            zeros(«dim(a, 0) - 3»)           | bad dimension '-1': it must be between 0 and 2^40
            zeros(«a»)                       | zeros: a dimension must be a whole number or a size, not a tensor
            «zeros(1048576, 1048576, 2)»     | a tensor of shape 1048576x1048576x2 is past the limit of 2^40 elements
            «ones(1, 1, 1, 1, 1, 1, 1, 1, 1)» | a tensor of rank 9 is past the limit of 8
            sum(a, «2»)                      | sum: axis 2 is out of range for shape 2x3
            sum(a, «dim(a, 0)»)              | sum: an axis must be a whole number, not a size
            «softmax(a, 2)»                  | softmax: axis 2 is out of range for shape 2x3
            row_sum(«3»)                     | row_sum: a scalar cannot be passed where a matrix is expected
            permute(a, 0, «-2»)              | permute: axis 0 is given twice
            «concat(a, ones(3, 2), 0)»       | cannot concatenate shapes 2x3 and 3x2 along axis 0: dimensions 3 and 2 differ
            «broadcast(a, 4, 3)»             | cannot broadcast shape 2x3 to 4x3: dimension 2 is neither 1 nor 4
            «put(a, 0, v)»                   | cannot put shape 5 into 2x3, whose rows have shape 3
            «einsum("ij,ij->i", a, ones(2, 1))» | einsum: 'j' is 3 in shape 2x3, but 1 in shape 2x1
            einsum(«"ij->k"», a)             | einsum: the result's 'k' must stand there once, and in an operand
            einsum("i->", «a»)               | einsum: 'i' does not fit shape 2x3
            a[«2»]                           | index 2 is outside a dimension of size 2
            a[0, «-4»]                       | index -4 is outside a dimension of size 3
            a[«0 - 1»]                       | index -1 is outside a dimension of size 2
            a[:«-0»]                         | -0 does not count from the end
            a[0, «1:9»]                      | range 1:9 is outside a dimension of size 3
            a[«2:1»]                         | range 2:1 ends before it starts
            «v[0, 0]»                        | too many indices: 2 for shape 5, which has rank 1
            uniform(«0.5», 2)                | uniform: a seed must be a single whole number, not 0.5
            grad(«a», a)                     | grad needs a result with one element, not shape 2x3
            grad(sum(a), «a + 1»)            | grad: expected the name of a let or of a parameter
            «exp(a, a)»                      | exp takes 1 argument, got 2
            «concat(a)»                      | concat takes at least 2 arguments, got 1
            «softmax(a, 0, 1)»               | softmax takes 1 or 2 arguments, got 3
            «row_sum(a, 1)»                  | row_sum takes 1 argument, got 2
            exp(«"a"»)                       | exp: expected a value, found a string
            exp(«(1, 2)»)                    | exp: expected a value, found a list in parentheses
            «nothing»(a, "text", (1, 2))     | unknown function 'nothing'
            a[«b»] @ a                       | unknown name 'b'
            exp(«b») @ a @ a                 | unknown name 'b'
            load(«"none.npy"»)               | cannot load 'none.npy': no such file or folder
            """)
    void oneErrorOnTheSmallestSpan(String expression, String message) {
        assertErrors(VALUES + "print " + expression, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            save «"a.txt"», a                              | save writes .npy, .csv, .npz and .safetensors files, not 'a.txt'
            save "a.csv", a; save "b.csv", «[a]»           | a .csv file holds rank 2 at most, not shape 1x2x3
            def f(b) {; «save» "b.npy", b; return b; }     | save is not allowed in a def
            for i in range(2) {; «def» f(b) = b; }         | a def stands only at the top level
            for i in range(0) {; }; for i in range(«-1») {; } | a loop's count must be between 0 and 2^40, not -1
            let b, «b» = grad(sum(a), a, a)                | this let binds 'b' twice
            let b: tensor[n] = «a»; print ones(n)          | shape 2x3 does not fit the declared n
            let b: tensor[] = «v»                          | shape 5 does not fit the declared []
            let b: tensor[? x 2] = «a»                     | shape 2x3 does not fit the declared ?x2
            let b: tensor[«0»] = v                         | bad dimension '0': use a positive integer or '?'
            let b: tensor[«2 - 2»] = v                     | bad dimension '2 - 2': use a positive integer or '?'
            let k = 2.5; let b: tensor[«k»] = v            | bad dimension 'k': use a positive integer or '?'
            let b: tensor[«4000000000 * 4000000000»] = v   | this dimension is too large for a type
            def f(b: tensor[2x3]) = b; print f(«eye(2)»)   | argument shape 2x2 does not fit parameter 2x3
            def f(b: tensor[2x3]) -> tensor[?] = «b»       | result shape 2x3 does not fit the declared ?
            def f(b: tensor[2]) -> tensor[?x?] = «b»       | result shape 2 does not fit the declared ?x?
            def f(b: tensor[2]) -> tensor[2], tensor[2] {; «return b»; } | def f declares 2 results, but returns 1
            def f(b: tensor[2]) -> tensor[2] {; «return b, b»; }         | def f declares 1 result, but returns 2
            let k = dim(a, 0) * 2 ** 31 * 2 ** 29; print «k + k»         | this size is past the limit of 2^62
            let k = dim(a, 0) * 2 ** 31 * 2 ** 29; print «-k - k»        | this size is past the limit of 2^62
            """)
    void oneErrorInAStatement(String lines, String message) {
        assertErrors(VALUES + lines.replace(';', '\n'), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            def f(a: tensor[2]) -> tensor[2], tensor[2] = «b»        | unknown name 'b'
            def f(a: tensor[2]) -> tensor[2] = «b»; print f(ones(2)) @ 1 | unknown name 'b'
            def «f»(a) {; let b = a; }; print f(1)                   | def f: its block must end with 'return'
            def f(a) {; let b = a + «c»; }                           | unknown name 'c'
            def f(a) = a; def «f»(a, b) = a; print f(1, 2)           | function 'f' is already defined
            let k = «1 / 0»; def f(a: tensor[2]) = a * k             | division of a scalar by zero
            let t = [1]; def f(a: tensor[2]) = a * «t»               | unknown name 't'
            let h = «b»; for i in range(2) {; let h = [1]; }         | unknown name 'b'
            def f(a: tensor[n], b) = a + b + «c»; print f([1, 2], ones(3)) | unknown name 'c'
            def f(a) {; let _b = a @ a; return a; }; print «f([1])» @ 1 | cannot multiply (matmul) shapes 1 and 1: both need rank 2 or more
            """)
    void nothingFollowsFromAnError(String lines, String message) {
        assertDiagnostics(lines.replace(';', '\n'), message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print ones(1, 1, 1, 1, 1, 1, 1, 1), zeros(1048576, 1048576)",
                "save \"a.npy\", ones(2, 2, 2)",
                "let a = [1]; let _, _ = grad(a, a, a)",
                "for i in range(dim([1], 0) - 2) {; }",
                "def f(a: tensor[n], b) = a + [1, 2] + b; print f([1, 2], 3)",
                "def f(a: tensor[n], b) = zeros(n) + [1, 2] + b; print f([1, 2], 3)",
                "def f(a: tensor[n]) = a[1:]; let b: tensor[n] = f([1]); print b + zeros(n)"
            })
    void whatIsOnlyNearAnErrorIsAccepted(String lines) {
        assertDiagnostics(lines.replace(';', '\n'));
    }

    @Test
    void anErrorShowsBothOperands() {
        Diagnostic error = check(VALUES + "print a @ (a + 1)").errors().getFirst();
        assertThat(error.labels())
                .extracting(label -> label.span().text() + " is " + label.text())
                .containsExactly("a is 2x3", "(a + 1) is 2x3");
        assertThat(error.hint())
                .contains("the left has 3 columns and the right has 2 rows; transposing the right would fit");
        assertThat(check("print [[1, 2]] @ [[1, 2]]").errors().getFirst().hint().orElseThrow())
                .contains("has 1 row;");
    }

    @Test
    void aNamedDimensionSaysWhereItWasBound() {
        assertErrors(
                "def f(x: tensor[n x k], w: tensor[k x m]) = x @ w\nprint f(ones(2, 3), «ones(4, 5)»)",
                "argument shape 4x5 does not fit parameter k x m: k is 3 from argument x, but 4 from argument w");
        assertThat(check("def f(a: tensor[n], b: tensor[m]) = a + b")
                        .errors()
                        .getFirst()
                        .labels())
                .extracting(Diagnostic.Label::text)
                .contains("n is declared here", "m is declared here");
    }

    @Test
    void aNamedDimensionNeverStretchesOrMatchesAStaticOne() {
        assertErrors(
                "def f(a: tensor[n]) = «a + [1, 2]»",
                "cannot add shapes n and 2: dimensions n and 2 differ and neither is 1");
    }

    @Test
    void defs() {
        assertErrors(
                "def f(a: tensor[n x k]) -> tensor[k x n] = «a»", "result shape n x k does not fit the declared k x n");
        assertErrors("def f(a: tensor[«n»*m]) = a", "unknown name 'n'");
        assertErrors("def f(n: tensor[«n»]) = n", "'n' names both a dimension and a parameter");
        assertErrors("def f(a, «a») = a", "def f has two parameters called 'a'");
        assertErrors("def f(a) = a\ndef «f»(a) = a", "function 'f' is already defined");
        assertErrors("def f(a) = «f»(a)", "unknown function 'f'");
        assertErrors("let t = [1]\ndef f(a) = a + «t»\nprint f(t)", "unknown name 't'");
        assertErrors("def «f»(a) {\n  let b = a\n}", "def f: its block must end with 'return'");
        assertErrors("def f(a) {\n  return a, a\n}\nlet b = «f([1])»", "this gives 2 results, but the let has 1 name");
    }

    @Test
    void aDefInABlockIsMisplacedEvenWithABrokenFirstLine() {
        assertThat(check("for i in range(2) {\n  def f(1) = 1\n}").errors())
                .extracting(Diagnostic::problem)
                .contains(Problem.MISPLACED);
    }

    @Test
    void aDefThatStandsFurtherDownIsPointedOut() {
        assertThat(check("print f(1)\ndef f(a) = a").errors().getFirst().hint())
                .contains("a def is visible only below itself");
    }

    @Test
    void anErrorInAGenericDefShowsAtTheCallAndPointsInside() {
        String source = "def gram(x) = x @ x\nprint gram(eye(2)), «gram(ones(2, 3))»";
        assertErrors(source, "cannot multiply (matmul) shapes 2x3 and 2x3: inner dimensions differ");
        assertThat(check(source.replaceAll("[«»]", ""))
                        .errors()
                        .getFirst()
                        .labels()
                        .getLast()
                        .span()
                        .text())
                .isEqualTo("x @ x");
    }

    @Test
    void anErrorInAGenericDefShowsEvenBesideAWarningThatHoldsForEveryCall() {
        assertDiagnostics(
                "def f(a) = («ones(2, 1) - ones(1, 2)») @ a\nprint f(eye(2)), «f(eye(3))»",
                "shapes 2x1 and 1x2 stretch each other to 2x2",
                "cannot multiply (matmul) shapes 2x2 and 3x3: inner dimensions differ");
    }

    @Test
    void aSpecialisationTellsItsArgumentsDimensionsApart() {
        assertErrors(
                "def add(a, b) = a + b\ndef f(u: tensor[n], v: tensor[m]) = add(u, u) + «add(u, v)»",
                "cannot add shapes n and m: dimensions n and m differ and neither is 1");
    }

    @Test
    void specialisationsHaveALimit() {
        String doubling = IntStream.range(1, 30)
                .mapToObj(k -> "def f%d(x) = f%d(2 * x) + f%<d(2 * x + 1)\n".formatted(k, k - 1))
                .collect(joining());
        assertErrors(
                "def f0(x) = x\n" + doubling + "let r = «f29(1)»",
                "generic defs are specialised more than 10,000 times");
    }

    @Test
    void loops() {
        assertErrors(
                "let w = ones(2)\nfor i in range(3) {\n  let «w» = concat(w, w, 0)\n}",
                "the loop changes the shape of 'w' from 2 to 4");
        assertErrors("for i in range(3) {\n  let «i» = 1\n}", "'i' is a loop variable, which a loop cannot carry");
        assertErrors("for i in range(«2.5») {\n}", "a loop's count must be a whole number or a size, not 2.5");
    }

    @Test
    void aGradientIsNeverSilentlyPartial() {
        String loop = "let w = [2]\nlet h = [1]\nfor i in range(3) {\n  print %s\n  let h = %s\n}";
        assertErrors(
                loop.formatted("«grad(h * w, w)»", "h * w"), "grad: 'h' depends on 'w' through an earlier iteration");
        assertErrors(loop.formatted("grad(h * w, w)", "stop_gradient(h * w)"));
        assertErrors(loop.formatted("grad(stop_gradient(h) * w, w), grad(h * w, h)", "h * w"));
    }

    @Test
    void aGradientInADefIsNeverPartialEither() {
        assertErrors("""
                def f(w: tensor[1], h: tensor[1]) {
                  for i in range(3) {
                    let h = h * w + «grad(h * w, w)»
                  }
                  return h
                }""", "grad: 'h' depends on 'w' through an earlier iteration");
    }

    @Test
    void aGradientByACarriedNameStartsAfreshInEachIteration() {
        assertDiagnostics("""
                let w = [2]
                let h = [1]
                for i in range(3) {
                  print grad(h, «w»)
                  let w = w + 1
                  let h = h * w
                }""", "grad: the result does not depend on 'w', so its gradient is zero");
    }

    @Test
    void aGradientDependsOnAllThatItsResultDoes() {
        assertDiagnostics("let w = [2]\nprint grad(grad(w * w, w), w)");
    }

    @Test
    void aSecondNameForATensorIsABindingOfItsOwn() {
        assertDiagnostics(
                "let a = [2]\nlet b = a\nprint grad(b, a), grad(a, «b»)",
                "grad: the result does not depend on 'b', so its gradient is zero");
    }

    @Test
    void aGradientDoesNotRereadAFileThatMayHaveChanged() {
        String source = """
                def scaled(a: tensor[1]) {
                  let k: tensor[1] = load("k.npy")
                  return a * k
                }
                let w = [2]
                let y = scaled(w)
                save "%s", y
                print %s
                """;
        assertErrors(
                source.formatted("./k.npy", "«grad(y, w)»"),
                "grad: cannot go through a loop or a def that loads 'k.npy', which the program also saves");
        assertErrors(source.formatted("k.npy", "grad(y * y, y)"));
        assertErrors(source.formatted("other.npy", "grad(y, w)"));
    }

    @Test
    void warningsAreCompleteButNeverFollowFromAnError() {
        String zero = "grad: the result does not depend on '%s', so its gradient is zero";
        assertDiagnostics(
                "let a = [1]\nlet b = [2]\nlet _p, _q = grad([3], «a», «b»)\nprint «c»",
                zero.formatted("a"),
                zero.formatted("b"),
                "unknown name 'c'");
        assertDiagnostics(
                "let w = [1]\nlet h = [2]\nfor i in range(2) {\n  let h = h * w * «c»\n}\nprint grad(h, w)",
                "unknown name 'c'");
        assertDiagnostics(
                "def f(a: tensor[?x?]) {\n  for i in range(2) {\n    let a = a @ a\n  }\n  return a\n}\nprint «f(ones(2, 3))»",
                "this call will fail at run time: mg.matmul: inner dimensions differ at runtime");
    }

    @Test
    void aGradientKnowsWhichArgumentsADefUses() {
        assertDiagnostics(
                "def first(a, _b) = a\nlet v = [1]\nlet w = [2]\nprint grad(first(v, w), v), grad(first(v, w), «w»)",
                "grad: the result does not depend on 'w', so its gradient is zero");
    }

    @Test
    void aLetInADefMayGoUnusedOnlyBesideASyntaxError() {
        String def = "def f(a) {\n  let %s = a\n  return a\n}\n";
        assertDiagnostics(def.formatted("«b»"), "'b' is never used");
        assertThat(check(def.formatted("b") + "let c = 1\nprint +").diagnostics())
                .extracting(Diagnostic::problem)
                .containsExactly(Problem.SYNTAX);
    }

    @Test
    void warnings() {
        assertDiagnostics(
                "print «ones(3, 1) - ones(1, 3)», ones(2, 1) - ones(1, 3)",
                "shapes 3x1 and 1x3 stretch each other to 3x3");
        assertDiagnostics(
                "let a = [1]\nlet b = [2]\nprint grad(b + floor(a), «a»)",
                "grad: the result does not depend on 'a', so its gradient is zero");
        assertDiagnostics(
                "def mm(a: tensor[?x?], b: tensor[?x?]) = a @ b\nprint «mm(ones(2, 3), eye(2))», mm(eye(2), eye(2))",
                "this call will fail at run time: mg.matmul: inner dimensions differ at runtime");
        assertDiagnostics(
                "let «a» = 1\nlet _b = 2\nlet c = 0\nfor i in range(2) {\n  let c = c + 1\n}", "'a' is never used");
    }
}
