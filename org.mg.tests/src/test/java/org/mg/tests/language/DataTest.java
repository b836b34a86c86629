package org.mg.tests.language;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.data.Archives;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.interpreter.Interpreter;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import org.mg.tests.support.Run;

/** Tables, archives and text in whole programs. */
class DataTest {
    @TempDir
    Path folder;

    private String withBirds(String source) throws IOException {
        Path file = Files.writeString(folder.resolve("birds.csv"), """
                kind,mass,age,"ring ""no"" "
                wren,9.5,1,7
                "tit, ""blue\"\"\",11,2,8
                ,12,3,9
                wren,,4,10
                """);
        return "let t = table(\"" + file + "\")\n" + source;
    }

    @Test
    void textSurvivesWhatOnlyMovesRows() throws IOException {
        Run run = Run.onEveryDevice(withBirds("""
                def last(rows, count) = rows[dim(rows.kind, 0) - count:]
                let u = t
                for i in range(2) {
                  if i == 1 {
                    let u = take(u, [3, 2, 1, 0])
                  }
                }
                print last(u, 2).kind, concat(t.kind[:1], u.kind[1:2], 0), t[1].kind == "tit, 'blue'", t["ring 'no'"]
                print drop_missing(t).kind, codes(t.kind), levels(t.kind), t.kind != "wren"
                print matrix(t, "age", "ring 'no'", "mass")[0], grad(sum(matrix(t, "mass", "age")[:, 1] ** 2), t.age)
                """));
        assertThat(run.succeeded().out()).isEqualTo("""
                ["tit, "blue"", "wren"] ["wren", nan] 1 [7, 8, 9, 10]
                ["wren", "tit, "blue""] [1, 0, nan, 1] 2 [0, 1, 1, 0]
                [1, 7, 9.5] [2, 4, 6, 8]
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            print mean(t)                         | the column 'kind' is text, not numbers: line 2, column 1: 'wren' is not a number
            print matrix(t)                       | the column 'kind' is text
            print t.kind == 1                     | the column 'kind' is text
            print t.kind < "wren"                 | expected an expression, found a string
            print t.kind == "wern"                | the column 'kind' has no value "wern"
            print t.mass == "9.5"                 | expected a tensor, not a string
            print put(t.kind, 0, 1)               | meets only text with the same values
            print grad(sum(t.age), t)             | the column 'kind' is text
            print codes(t.age)                    | codes takes a column of text, not a tensor
            print without(t, "mas")               | t has no field 'mas'
            print matrix({a: [1], b: [1, 2]})     | the columns differ in length: a has 1, and b has 2
            let s = text([65])                    | text(...) stands only as an item of print
            save "a.npz", t                       | the column 'kind' is text
            save "a.npz", [1]                     | a .npz file holds a record
            save "a.npy", {a: 1}                  | a .npy file holds one tensor
            save "a.npz", {"a.b": 1}              | a dot there nests a name
            save "a.csv", {"2024": [1]}           | '2024' would not be read as a name
            print load("model.pt")                | safetensors.torch.save_file(torch.load("model.pt"), "model.safetensors")
            print table("sheet.xlsx")             | .xlsx files are not read
            """)
    void aMistakeIsACompileError(String line, String message) throws IOException {
        Run run = Run.mgc("run", Run.written(withBirds(line)));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains(message);
    }

    @Test
    void aSavedTableLoadsAsItWas() throws IOException {
        Path copy = folder.resolve("copy.csv");
        String original = Run.onEveryDevice(withBirds("save \"" + copy + "\", t\nprint t"), "--print", "json")
                .succeeded()
                .out();
        assertThat(original).contains("[\"wren\", \"tit, \\\"blue\\\"\", null, \"wren\"]");
        assertThat(Run.program("print table(\"" + copy + "\")", "").out()).isEqualTo(original);
    }

    @Test
    void nonzeroFindsEachHitAtAnyLength() {
        Run run = Run.onEveryDevice("""
                for n in range(0, 20) {
                  let mask = uniform(n, n) < n / 15
                  let hits = nonzero(mask)
                  assert sum(one_hot(hits, n), 0) == [mask]
                  assert take(concat([-1], hits, 0), arange(dim(hits, 0))) < hits
                }
                print nonzero([0, -2, nan, 0]), nonzero([0])
                """);
        assertThat(run.succeeded().out()).isEqualTo("[1, 2] [] (shape 0)\n");
    }

    @Test
    void bytesPrintAsValidText() {
        assertThat(Run.onEveryDevice(
                                "print text(bytes(\"é☕😀\")), text([72, 255, 226, 152, 105, 237, 160, 128]), bytes(\"é\")")
                        .out())
                .isEqualTo("é☕😀 H���i��� [195, 169]\n");
        assertThat(Run.onEveryDevice("print text([65, 256])").failure()).contains("mg.text: an element is not a byte");
    }

    @ParameterizedTest
    @ValueSource(strings = {"npz", "safetensors"})
    void anArchiveLoadsAsItWasSaved(String ending) {
        String source = """
                let p = {layers: {"0": {w: normal(1, 2, 3)}, "é \\": arange(4)[:0]}, step: 7}
                save "PATH", p
                let q: {step: tensor[], layers: {"é \\": tensor[?], "0": {w: tensor[n x 3]}}} = load("PATH")
                print all(p.layers["0"].w == reshape(q.layers["0"].w, 2, 3)), q.step, n
                """.replace("PATH", folder.resolve("p." + ending).toString());
        assertThat(Run.onEveryDevice(source)).isEqualTo(new Run(0, "1 7 2\n", ""));
        assertThat(Run.mgc("check", Run.written(source.replace("n x 3", "n x 4")))
                        .err())
                .contains("'layers.0.w' in ", "has shape 2x3, which does not fit the declared n x 4");
        assertThat(Run.mgc("check", Run.written(source.replace("step: tensor[], ", "")))
                        .err())
                .contains("the type has no field 'step'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"npz", "safetensors"})
    void aDamagedArchiveIsRefusedWhenCheckedAndWhenRead(String ending) throws Exception {
        Path file = folder.resolve("p." + ending);
        Run.program("save \"" + file + "\", {a: [1, 2], b: {c: 3}}", "--device reference")
                .succeeded();
        byte[] whole = Files.readAllBytes(file);
        Files.delete(file);
        CheckedProgram reader = FrontEnd.get()
                .check(SourceFile.read(
                        Run.written("let p: {a: tensor[2], b: {c: tensor[]}} = load(\"" + file + "\")\nprint p")));
        NativeRuntime.Settings settings =
                new NativeRuntime.Settings(1, PrintFormat.PRETTY, folder, OutputStream.nullOutputStream());
        try (NativeLibrary library = new LibraryBuilder(Optional.empty(), Optional.empty())
                        .with(LibrarySource.runtimeAlone(), NativeLibrary::new);
                NativeRuntime runtime = new NativeRuntime(library, settings)) {
            for (int length = 0; length < whole.length; length++) {
                Files.write(file, Arrays.copyOf(whole, length));
                assertThatThrownBy(() -> Archives.contents(file)).isInstanceOf(UnreadableFileException.class);
                assertThatThrownBy(() -> Interpreter.run(reader, runtime, false))
                        .isInstanceOf(RunFailure.class)
                        .hasMessageStartingWith("mg.load: cannot read '");

                byte[] changed = whole.clone();
                changed[length] ^= (byte) 0xc5;
                Files.write(file, changed);
                assertThat(Optional.ofNullable(catchThrowable(() -> Archives.contents(file))))
                        .matches(thrown -> thrown.stream().allMatch(UnreadableFileException.class::isInstance));
                assertThat(Optional.ofNullable(catchThrowable(() -> Interpreter.run(reader, runtime, false))))
                        .matches(thrown -> thrown.stream().allMatch(RunFailure.class::isInstance));
            }
        }
    }

    @Test
    void aRunGivesLlvmNoValuesAndNeedsNoCache() throws Exception {
        Files.writeString(
                folder.resolve("wide.csv"),
                (IntStream.range(1, 300).mapToObj(i -> i + ".5").collect(joining(",")) + "\n").repeat(1000));
        Path program =
                Files.writeString(folder.resolve("p.mg"), "print max(matrix(without(table(\"wide.csv\"), \"c298\")))");
        Path cache = folder.resolve("cache");
        assertThat(Run.with(Map.of("MGC_CACHE", cache.toString()), false, "run", program, "--no-cache")
                        .out())
                .isEqualTo("298.5\n");
        assertThat(cache).doesNotExist();
        assertThat(Run.with(Map.of("MGC_CACHE", cache.toString()), false, "run", program)
                        .out())
                .isEqualTo("298.5\n");
        try (Stream<Path> files = Files.list(cache)) {
            assertThat(files.filter(file -> file.toString().endsWith(".so")))
                    .singleElement()
                    .matches(library -> library.toFile().length() < 500_000);
        }
        assertThat(Run.mgc("ir", program, "--stage", "structured")
                        .out()
                        .lines()
                        .filter(line -> line.contains("mg.generic")))
                .hasSize(1);
    }

    @Test
    void mlirKeepsTextAndArchives() throws IOException {
        Path program = Run.written(withBirds("""
                save "DIR/a.npz", {a: {b: t.age}}
                let back: {a: {b: tensor[4]}} = load("DIR/a.npz")
                print t, back, text(bytes("é"))
                """.replace("DIR", folder.toString())));
        Run.mgc("mlir", program, "-o", folder.resolve("p.mlir")).succeeded();
        assertThat(Run.mgc("run", folder.resolve("p.mlir")))
                .isEqualTo(Run.mgc("run", program).succeeded());
    }
}
