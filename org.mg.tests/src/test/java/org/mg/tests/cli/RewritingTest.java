package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** The commands that change users' files. */
class RewritingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "windows-1252, false"})
    void formattingKeepsTheEncoding(String encoding, boolean marked) throws IOException {
        String mark = marked ? "\uFEFF" : "";
        Path file = Files.writeString(folder.resolve("a.mg"), mark + "print[1] # größe\r\n", Charset.forName(encoding));

        assertThat(Run.mgc("fmt", "--check", folder).status()).isEqualTo(1);
        assertThat(Run.mgc("fmt", folder).out()).isEqualTo("formatted " + file + "\n");

        assertThat(Files.readString(file, Charset.forName(encoding))).isEqualTo(mark + "print [1] # größe\r\n");
        assertThat(Run.mgc("fmt", "--check", folder).status()).isZero();
    }

    @Test
    void formattingLeavesAloneWhatItCannotReadWhole() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.mg"), "print[1]\nprint (");
        Path odd = Files.writeString(folder.resolve("odd.mg"), "print[1] # \u0081", StandardCharsets.ISO_8859_1);

        assertThat(Run.mgc("fmt", broken).err()).startsWith(broken + ":2: error: ");
        assertThat(Run.mgc("fmt", odd).err()).contains("cannot write " + odd, "would be lost");

        assertThat(broken).hasContent("print[1]\nprint (");
        assertThat(odd).hasSize(12);
    }

    @Test
    void aHiddenFolderIsEnteredOnlyByName() throws IOException {
        Path hidden = Files.createDirectories(folder.resolve("sub/.venv"));
        Path theirs = Files.writeString(hidden.resolve("a.mg"), "print[1];");
        Files.writeString(folder.resolve("a.mg"), "print [1]\n");

        assertThat(Run.mgc("fmt", folder)).isEqualTo(new Run(0, "", ""));
        assertThat(Run.mgc("check", "--fix", folder)).isEqualTo(new Run(0, "", ""));
        assertThat(theirs).hasContent("print[1];");

        Run.mgc("check", "--fix", hidden).succeeded();
        assertThat(theirs).hasContent("print[1]");
    }

    @Test
    void theExamplesAreFormatted() {
        assertThat(Run.mgc("fmt", "--check", Run.CHECKOUT.resolve("examples")).out())
                .isEmpty();
    }

    @Test
    void fixingAppliesOnlyWhatCannotBeMeantOtherwise() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mg"), """
                a = [[1, −2]];
                print f(a)
                def f(p: tensor[n, 2]) = p
                let unused = a @ a
                """);

        Run run = Run.mgc("check", "--fix", file);

        assertThat(file).hasContent("""
                let a = [[1, -2]]
                def f(p: tensor[n x 2]) = p
                print f(a)
                let unused = a @ a
                """);
        assertThat(run.err()).contains(file + ":1: fixed: Insert 'let'", file + ":4: error: cannot multiply");
        assertThat(run.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "let k = 1\nprint f([1])\nlet k = 2\ndef f(p) = p * k",
                "print [1;\n -2;\n -3]",
                "let a = [[1]]\nprint a' + a'",
                "def f(a: tensor[nx1 x nx2]) = a",
                "def f(a: tensor[ctx2]) = a"
            })
    void fixingLeavesWhatMayMeanSomethingElse(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("a.mg"), text);

        assertThat(Run.mgc("check", "--fix", file).status()).isEqualTo(1);
        assertThat(file).hasContent(text);
    }
}
