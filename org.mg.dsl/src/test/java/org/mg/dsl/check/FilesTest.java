package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;

/** Programs that import and load other files. */
class FilesTest {
    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private CheckedProgram check(String text) throws Exception {
        write("main.mg", text);
        return FrontEnd.get().check(SourceFile.read(folder.resolve("main.mg")));
    }

    private List<String> errors(String text) throws Exception {
        return check(text).errors().stream()
                .map(error -> error.span().line() + ": " + error.message().replace(folder + "/", ""))
                .toList();
    }

    @Test
    void anImportBringsOnlyTheFilesOwnDefs() throws Exception {
        write("lib/a.mg", "import \"b.mg\"\nlet k = 2\ndef a(x) = b(x) * k\nprint load(\"none.csv\")");
        write("lib/b.mg", "def b(x) = x");
        assertThat(errors("import \"lib\\a.mg\"\nprint a([1])\nprint b([1])"))
                .containsExactly("3: unknown function 'b'");
    }

    @Test
    void anErrorInAnImportShowsAtTheImport() throws Exception {
        write("a.mg", "let k = 1 / 0\ndef a(x: tensor[1]) = x * k");
        assertThat(errors("import \"a.mg\"\nprint a([1])"))
                .containsExactly("1: in a.mg, line 1: division of a scalar by zero");
    }

    @Test
    void aMissingImportCausesNoOtherErrors() throws Exception {
        assertThat(errors("import \"a.mg\"\nprint a([1])"))
                .containsExactly("1: cannot import 'a.mg': no such file or folder");
    }

    @Test
    void aCycleIsAnError() throws Exception {
        write("a.mg", "import \"main.mg\"");
        assertThat(errors("import \"a.mg\"")).containsExactly("1: import cycle: main.mg imports a.mg imports main.mg");
    }

    @Test
    void oneNameFromTwoImportsIsAnError() throws Exception {
        write("a.mg", "def f(x) = x");
        write("b.mg", "def f(x) = x");
        assertThat(errors("import \"a.mg\"\nimport \"./a.mg\"\nimport \"b.mg\""))
                .containsExactly("3: 'f' is imported both from a.mg and from b.mg");
    }

    @Test
    void loadFollowsTheFile() throws Exception {
        write("t.csv", "a,b\n1,2\n");
        assertThat(check("let t = load(\"t.csv\")")
                        .declarations()
                        .getLast()
                        .value()
                        .describe())
                .isEqualTo("tensor[1x2]");
        write("t.csv", "a,b\n1,2\n3,4\n");
        CheckedProgram program = check("let t = load(\"t.csv\")");
        assertThat(program.declarations().getLast().value().describe()).isEqualTo("tensor[2x2]");
        assertThat(program.inputs()).containsExactly(folder.resolve("t.csv"));
    }

    @Test
    void theSecondArgumentSaysWhetherThereIsAHeader() throws Exception {
        write("t.csv", "0\n1.5\n2.5\n");
        assertThat(errors("""
                let a: tensor[2 x 1] = load("t.csv", "header")
                let b: tensor[3 x 1] = load("t.csv", "no header") * 2
                let c: tensor[n x 1] = load("t.csv", "header")
                print load("t.csv", "headers")
                print load("t.npy", "header")"""))
                .containsExactly(
                        "4: load: expected \"header\" or \"no header\", not \"headers\"",
                        "5: load: a .npy file has no row of names, so give only its path");
    }

    private void writeTableAndLinks() throws IOException {
        write("t.csv", "1,2\n");
        write("lib/data.mg", "def data() = load(\"../t.csv\")\nsave \"../t.csv\", [1]");
        Files.createLink(folder.resolve("hard.csv"), folder.resolve("t.csv"));
        Files.createSymbolicLink(folder.resolve("soft.npy"), Path.of("t.csv"));
        Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | save "t.csv", [1]; print load("./t.csv")
            2 | save "t.csv", [1]; let _a: tensor[n x 2] = load("hard.csv")
            2 | save "soft.npy", [1]; print load("t.csv")
            2 | save "new/../here/t.csv", [1]; print load("t.csv")
            2 | for i in range(2) {; let a = load("t.csv"); save "t.csv", a + 1; }
            4 | for i in range(1) {; save "t.csv", [1]; }; print load("t.csv")
            4 | def f(a) = a + load("t.csv"); def g(a) = f(a); save "t.csv", g(1); print g(1)
            3 | import "lib/data.mg"; for i in range(2) {; save "t.csv", data(); }
            """)
    void aTableCannotBeLoadedAfterItIsSaved(int line, String program) throws Exception {
        writeTableAndLinks();
        assertThat(errors(program.replace("; ", "\n")))
                .singleElement(STRING)
                .startsWith(line + ": cannot load")
                .contains("after this program saves it", ".npy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "save \"t.csv\", load(\"t.csv\") + 1",
                "let a = load(\"t.csv\"); for i in range(2) {; save \"t.csv\", a + i; }",
                "for i in range(1) {; save \"t.csv\", load(\"t.csv\"); }",
                "for i in range(0) {; save \"t.csv\", [1]; }; print load(\"t.csv\")",
                "save \"lib/t.csv\", [1]; print load(\"t.csv\")",
                "import \"lib/data.mg\"; save \"t.csv\", data()"
            })
    void aTableCanBeLoadedBeforeItIsSaved(String program) throws Exception {
        writeTableAndLinks();
        assertThat(check(program.replace("; ", "\n")).diagnostics()).isEmpty();
    }

    @Test
    void aTableThatIsYetToBeSavedPointsToNpy() throws Exception {
        assertThat(check("save \"t.csv\", [1]\nprint load(\"t.csv\")").errors())
                .singleElement()
                .satisfies(error -> assertThat(error.hint().orElseThrow()).endsWith("use .npy or .npz"));
    }

    @Test
    void anEmptyTableCannotBeSaved() throws Exception {
        assertThat(errors("save \"t.csv\", ones(2, 2)[0:0]"))
                .containsExactly("1: a .csv file cannot hold a tensor without elements");
    }

    @Test
    void aGradientSeesThroughALinkToASavedFile() throws Exception {
        Files.createSymbolicLink(folder.resolve("link.npy"), Path.of("out/w.npy"));
        assertThat(errors("""
                def f(a: tensor[2]) {
                  let w: tensor[2] = load("link.npy")
                  return sum(a * w)
                }
                let a = ones(2)
                save "out/w.npy", a
                print grad(f(a), a)"""))
                .singleElement(STRING)
                .startsWith("7: grad: cannot go through a loop or a def that loads 'link.npy'");
    }

    @Test
    void aTypedLoadTakesTheTypeAndChecksTheFile() throws Exception {
        write("t.csv", "1,2,3\n4,5,6\n");
        assertThat(check("let t: tensor[n x 3] = load(\"t.csv\")")
                        .declarations()
                        .getLast()
                        .value()
                        .describe())
                .isEqualTo("tensor[n x 3]");
        assertThat(errors("let t: tensor[n x n] = load(\"t.csv\")"))
                .containsExactly("1: t.csv has shape 2x3, which does not fit the declared n x n");
        assertThat(errors("let t: tensor[n] = load(\"t.csv\")")).hasSize(1);
        assertThat(errors("let t: tensor[n x 3] = load(\"later.npy\")")).isEmpty();
        assertThat(errors("let t: tensor[n x n+1] = load(\"t.csv\")")).isEmpty();
        assertThat(errors("let t: tensor[n x n+2] = load(\"t.csv\")")).hasSize(1);
        assertThat(errors("let t: tensor[n x 3] = load(\"t.csv\")\nlet u: tensor[? x n] = load(\"t.csv\")"))
                .hasSize(1);
    }

    @Test
    void aTypedLoadChecksTheHeaderOfAnNpyFile() throws Exception {
        try (InputStream cube = FilesTest.class.getResourceAsStream("/org/mg/dsl/data/npy/c-order.npy")) {
            Files.copy(cube, folder.resolve("t.npy"));
        }
        assertThat(errors("let t: tensor[2] = load(\"t.npy\")"))
                .containsExactly("1: t.npy has shape 2x3x4, which does not fit the declared 2");
        assertThat(errors("let t: tensor[n x 1000000000*1000000000*n*n*n*n x 4] = load(\"t.npy\")"))
                .singleElement(STRING)
                .contains("t.npy has shape 2x3x4");
    }

    @Test
    void dotsInAPathLeadWhereTheSystemTakesThem() throws Exception {
        write("far/lib/a.mg", "import \"../b.mg\"\ndef a(x) = b(x)");
        write("far/b.mg", "def b(x) = x");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("far/lib"));
        assertThat(errors("import \"link/a.mg\"\nprint a([1])")).isEmpty();
        assertThat(check("import \"far/lib/a.mg\"").inputs())
                .containsExactlyInAnyOrder(folder.resolve("far/lib/a.mg"), folder.resolve("far/b.mg"));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void sourcesOpenInTheEncodingsThatEditorsSave(String charset, boolean marked) throws Exception {
        String text = "# Größe\r\n\tlet a = [[1, 2]]";
        Path file = Files.write(
                folder.resolve("a.mg"), ((marked ? "\uFEFF" : "") + text).getBytes(Charset.forName(charset)));
        assertThat(SourceFile.read(file).text()).isEqualTo(text);
    }
}
