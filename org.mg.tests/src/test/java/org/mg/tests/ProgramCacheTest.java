package org.mg.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that parses nothing must still see every change. */
class ProgramCacheTest {
    @TempDir
    Path folder;

    private Path main;

    @BeforeEach
    void writeProgram() throws IOException {
        write("lib.mg", "def f(a) = a * 2");
        write("t.csv", "1,2");
        saveWeights("[[5, 6]]");
        main = write("main.mg", "import \"lib.mg\"\nprint f(load(\"t.csv\")) + sum(load(\"w.npy\"))");
        assertThat(run(true)).isEqualTo("[[13, 15]]\n");
        assertThat(run(false)).isEqualTo("[[13, 15]]\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lib.mg  | def f(a) = a * 3 | [[14, 17]]
            t.csv   | 1,3              | [[13, 17]]
            main.mg | print [7]        | [7]
            """)
    void anEditIsSeenEvenWithTheOldTimeAndSize(String name, String text, String expected) throws IOException {
        write(name, text);

        assertThat(run(true)).isEqualTo(expected + "\n");
    }

    @Test
    void onlyTheShapeOfAnArrayIsCompiledIn() throws IOException {
        saveWeights("[[0, 1]]");
        assertThat(run(false)).isEqualTo("[[3, 5]]\n");

        saveWeights("[1, 1, 1]");
        assertThat(run(true)).isEqualTo("[[5, 7]]\n");
    }

    @Test
    void aDeletedInputOrAnotherFlagIsSeen() throws IOException {
        assertThat(Run.mgc("run", main, "--time", "--strict-fp").err()).contains("parse");

        Files.delete(folder.resolve("lib.mg"));
        assertThat(Run.mgc("run", main).err()).contains("cannot import 'lib.mg'");
    }

    @Test
    void aFileIsSeenThroughALinkToAFolder() throws IOException {
        Path inner = Files.createDirectories(folder.resolve("real/inner"));
        write("real/inner/m.mg", "print load(\"../t.csv\")");
        write("real/t.csv", "1");
        main = Files.createSymbolicLink(folder.resolve("link"), inner).resolve("m.mg");
        assertThat(run(true)).isEqualTo("[[1]]\n");

        write("real/t.csv", "2");
        assertThat(run(true)).isEqualTo("[[2]]\n");
    }

    private String run(boolean compiles) {
        Run run = Run.mgc("run", main, "--time");
        assertThat(run.err().contains("parse")).as(run.err()).isEqualTo(compiles);
        return run.out();
    }

    private void saveWeights(String literal) throws IOException {
        assertThat(Run.mgc("run", write("save.mg", "save \"w.npy\", " + literal))
                        .status())
                .isZero();
        backdate(folder.resolve("w.npy"));
    }

    private Path write(String name, String text) throws IOException {
        return backdate(Files.writeString(folder.resolve(name), text));
    }

    private static Path backdate(Path file) throws IOException {
        return Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000));
    }
}
