package org.mg.dsl.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NavigationTest extends EditorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "let a = 1⏎let «a» = a + 1⏎print «¦a»⏎let a = «a»⏎print ?",
                "let «w» = 0⏎for i in range(2) {⏎  for j in range(2) {⏎    let «w» = «w» + j⏎  }⏎}⏎print «w¦»⏎let w = 1",
                "for i in range(2) {⏎  let «¦t» = [1]⏎  print «t»⏎}⏎let t = 2",
                "def f(a: tensor[«n» x 2], b: tensor[(«n»+1)]) -> tensor[«n»] = ones(«¦n»)⏎def g(a: tensor[n]) = a",
                "let «n» = 3⏎def f(a: tensor[«¦n»]) = a * «n»",
                "param «k» = 2⏎def f(a: tensor[«k»]) = a⏎test \"t\" {⏎  assert «¦k», f\"{«k»:d}\"⏎}",
                "type «T» = tensor[2]⏎type U = {a: «¦T»}⏎def f(a: «T») -> «T» = a⏎let T = 1",
                "type T = {a: tensor[«d»], b: tensor[«d»]}⏎def f(p: T, q: tensor[«d»]) = q * «¦d»",
                "let r = [1]⏎print map(«r» => «¦r» * «r», r), map(r => r, r)",
                "if 1 {⏎  let «t» = 1⏎} else if 2 {⏎  let «t» = 2⏎} else {⏎  let «¦t» = 3⏎}⏎print «t»",
                "def f(a) {⏎  if rank(a) {⏎    let «t» = 1⏎  } else {⏎    let «¦t» = 2⏎  }⏎  return «t»⏎}⏎print f(1)",
                "def f(a) {⏎  if 0 {⏎    let «t» = 1⏎  } else {⏎    let «t» = 2⏎  }⏎  return «¦t»⏎}⏎print f(1)",
                "def f(a) {⏎  if 1 {⏎    let «t» = 1⏎  } else {⏎    let «t» = 2⏎  }⏎  return «¦t»⏎}⏎print f(1)",
                "def f(a, «max») = «¦max»(a)⏎print f([1], sum), max([1])",
                "def «g»(a) = a⏎print map(«¦g», [1]), f\"{«g»(1)}\"",
                "type T = {«w»: tensor[]}⏎def f(p: T) = p.«¦w»⏎print f({«w»: 1}), {w: 2}.w",
                "let p = {«w»: [1]}⏎print map(r => r.«w», p), f\"{p.«¦w»}\", p[«\"w\"»]",
                "def f(«a») = «¦a» + «a»⏎let a = f([1]) + f([[1]])",
                "def «f»(a) = a⏎let f = «¦f»([1], 2)⏎print «f»(f)",
                "let b: tensor[«m»] = [1]⏎print grad(sum(b), b) * «¦m»",
                "print «¦exp»([1]), «exp»(2)⏎def exp(a) = a⏎print exp(1)"
            })
    void highlightsReferencesAndTheDefinitionAgree(String row) {
        String expected = lines(row).replace("¦", "");
        TestDocument buffer = open(lines(row).replaceAll("[«»]", ""));

        assertThat(buffer.marking(buffer.list("documentHighlight"))).isEqualTo(expected);
        assertThat(buffer.marking(buffer.list("references"))).isEqualTo(expected);
        assertThat(buffer.marking(buffer.list("definition")).indexOf('«'))
                .isEqualTo(row.contains("exp") ? -1 : expected.indexOf('«'));
    }

    @Test
    void definitionsLeadIntoImportsDataAndThePrelude() throws IOException {
        String library = write("lib/nn.mg", "\ndef f(a) = a");
        String data = write("t.csv", "1");

        assertThat(open("import \"lib/nn.mg\"\nprint ¦f(1)").list("definition").toString())
                .contains(library, "\"line\":1");
        assertThat(Json.text(open("import \"li¦b/nn.mg\"").ask("definition"), "0.uri"))
                .isEqualTo(library);
        assertThat(Json.text(open("print load(\"¦t.csv\")").ask("definition"), "0.uri"))
                .isEqualTo(data);

        JsonElement softmax = open("print ¦softmax([1], 0)").list("definition").getFirst();
        String uri = Json.text(softmax, "uri");
        TestDocument prelude = new TestDocument(server, uri, Files.readString(Path.of(URI.create(uri))));
        assertThat(prelude.marking(List.of(softmax))).contains("def «softmax»(a, axis)");
        assertThat(prelude.diagnostics()).isEmpty();
    }

    @Test
    void aDefIsFoundAndRenamedInEveryFile() throws IOException {
        String library = write("lib/nn.mg", "def f(a) = a\ndef g(a) = f(a)");
        String closed = write("other.mg", "import \"lib/../lib/nn.mg\"\nprint f([1])");
        write("unrelated.mg", "def f(a) = a\nprint f([1])");
        TestDocument main = open("import \"lib/nn.mg\"\nprint ¦f([1]), g([1]), nothing");

        assertThat(Json.texts(main.list("references"), "uri"))
                .containsExactlyInAnyOrder(main.uri(), closed, library, library);
        JsonElement edit = main.ask("rename", "newName", "𝑔röße");

        assertThat(Json.at(edit, "changes").getAsJsonObject().keySet())
                .containsExactlyInAnyOrder(main.uri(), closed, library);
        assertThat(main.after(edit)).endsWith("print 𝑔röße([1]), g([1]), nothing");
        assertThat(open("lib/nn.mg", "def f(a) = a\ndef g(a) = f(a)").after(edit))
                .isEqualTo("def 𝑔röße(a) = a\ndef g(a) = 𝑔röße(a)");
    }

    @ParameterizedTest
    @CsvSource({"Net, Model", "eps, tiny", "rate, step", "rows, length"})
    void whatAnImportBringsIsRenamedInEveryFile(String name, String newName) throws IOException {
        String library = "let eps = 2\nparam rate = 1\ntype Net = {w: tensor[rows]}\ndef f(p: Net) = p * eps * rate";
        String user = "import \"lib.mg\"\ndef g(p: Net) = {eps: eps, b: rate * rows}";
        write("lib.mg", library);
        write("other.mg", user);
        int use = user.lastIndexOf(name);
        TestDocument main = open(user.substring(0, use) + "¦" + user.substring(use));
        TestDocument declaring = open("lib.mg", library.replaceFirst(name, "¦" + name));

        assertThat(declaring.marking(main.list("definition"))).isEqualTo(library.replaceFirst(name, "«$0»"));
        for (TestDocument from : List.of(main, declaring)) {
            JsonElement edit = from.ask("rename", "newName", newName);

            assertThat(Json.at(edit, "changes").getAsJsonObject().keySet()).hasSize(3);
            assertThat(declaring.after(edit)).isEqualTo(library.replace(name, newName));
            assertThat(main.after(edit)).isEqualTo(user.replaceAll(name + "(?!:)", newName));
        }
    }

    @Test
    void aFieldKeepsItsNameWhenTheValueOfThatNameIsRenamed() {
        TestDocument buffer = open("let w = 1\nprint {¦w}.w");

        assertThat(buffer.after(buffer.ask("rename", "newName", "v"))).isEqualTo("let v = 1\nprint {w: v}.w");
    }

    @Test
    void renamesADimensionWhileAnotherLineIsBroken() {
        TestDocument buffer = open("def f(a: tensor[¦n x 2]) -> tensor[n] = ones(n)\nprint (");

        assertThat(buffer.span(buffer.ask("prepareRename")).text()).isEqualTo("n");
        assertThat(buffer.after(buffer.ask("rename", "newName", "rows")))
                .startsWith("def f(a: tensor[rows x 2]) -> tensor[rows] = ones(rows)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            let a = [1]⏎let ¦b = [2]⏎print a + b                           | a    | 'a' at main.mg:3 would then mean something else
            let w = [0]⏎for i in range(2) {⏎  let ¦t = [1]⏎  print t⏎}     | w    | 'w' at main.mg:3 would then mean something else
            let k = 2⏎def f(a: tensor[¦n]) = a                             | k    | 'k' at main.mg:2 would then mean something else
            def f(a: tensor[¦n x m]) = a                                   | m    | 'm' at main.mg:1 would then mean something else
            def ¦f(a) = a⏎print exp([1])                                   | exp  | 'exp' at main.mg:2 would then mean something else
            let ¦a = [1]⏎print a, b                                        | b    | 'b' at main.mg:2 would then mean something else
            def f(a) = a⏎def ¦g(a) = a                                     | f    | function 'f' is already defined
            def f(a: tensor[¦n]) = a                                       | x    | a dimension cannot be called 'x'
            def f(a, ¦b) = 1                                               | a    | two parameters called 'a'
            let ¦a = [1]⏎print a +                                         | b    | 'a' at main.mg:2 is in a statement with an error
            let ¦a = [1]⏎print (a, a)                                      | b    | 'a' at main.mg:2 is in a statement with an error
            type A = tensor[2]⏎type ¦B = tensor[2]                         | A    | type 'A' is already defined
            type T = {w: tensor[d]}⏎def f(a: tensor[¦d], p: T) = a         | k    | 'T' at main.mg:2 would then mean something else
            type T = {w: tensor[d]}⏎def f(a: tensor[¦n], p: T) = a         | d    | 'T' at main.mg:2 would then mean something else
            param ¦k = 1⏎print map(r => r * k, [1])                        | r    | 'r' at main.mg:2 would then mean something else
            let ¦a = 1                                                     | 2b   | '2b' cannot be a name
            let ¦a = 1                                                     | def  | 'def' cannot be a name
            let ¦a = 1                                                     | pi   | 'pi' is a predefined number
            print ¦softmax([1])                                            | s    | 'softmax' is built in
            print ¦[1]                                                     | s    | there is no name here
            """)
    void refusesARenameThatChangesTheMeaning(String marked, String newName, String reason) {
        assertThat(server.error("textDocument/rename", open(lines(marked)).parameters("newName", newName)))
                .startsWith("-32803")
                .contains(reason);
    }

    @Test
    void refusesARenameThatCapturesACallInAnotherFile() throws IOException {
        write("user.mg", "import \"main.mg\"\nprint exp([1])");

        assertThat(server.error("textDocument/rename", open("def ¦f(a) = a").parameters("newName", "exp")))
                .contains("user.mg:2");
    }
}
