package org.mg.tests.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Files that are too large, too many, or no files at all. Reading a pipe or a terabyte would hang these tests. */
@Tag("slow")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReaderLimitsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main.mg | 67108864      |                     | it is a binary file, not text
            main.mg | 67108865      |                     | it is larger than the limit of 64 MiB
            main.mg | 1099511627776 |                     | it is larger than the limit of 64 MiB
            main.mg | pipe          |                     | it is not a regular file
            main.mg | folder        |                     | it is a folder
            a.mg    | 67108865      | import "a.mg"       | it is larger than the limit of 64 MiB
            a.mg    | pipe          | import "a.mg"       | it is not a regular file
            a.mg    | folder        | import "a.mg"       | it is a folder
            a.csv   | 268435457     | print load("a.csv") | it is a binary file, not text
            a.npz   | 268435457     | let a: {b: tensor[1]} = load("a.npz") | it is damaged or cut short, or is no .npz archive
            a.safetensors | pipe    | let a: {b: tensor[1]} = load("a.safetensors") | it is not a regular file
            a.parquet | pipe        | print table("a.parquet") | it is not a regular file
            a.bin   | pipe          | print load_bytes("a.bin") | it is not a regular file
            a.csv   | pipe          | print load("a.csv") | it is not a regular file
            a.csv   | folder        | print load("a.csv") | it is a folder
            a.npy   | 1099511627776 | print load("a.npy") | it is not a .npy file
            a.npy   | pipe          | print load("a.npy") | it is not a regular file
            a.npy   | folder        | print load("a.npy") | it is a folder
            a.npy   | pipe          | let a: tensor[n] = load("a.npy") | it is not a regular file
            """)
    void isRefusedWithTheReason(String name, String kind, String program, String reason) throws Exception {
        Path main = folder.resolve("main.mg");
        create(folder.resolve(name), kind);
        if (program != null) {
            Files.writeString(main, program);
        }
        Run run = Run.with(Map.of("MGC_RUN_KEY", "0".repeat(64)), false, "run", main);
        assertThat(run.err().lines()).first().asString().contains(name).endsWith(": " + reason);
        assertThat(run.status()).isEqualTo(program == null ? 2 : 1);
    }

    @Test
    void aPipeInAFolderStopsNoOtherFile() throws Exception {
        create(folder.resolve("a.mg"), "pipe");
        Path other = Files.writeString(folder.resolve("b.mg"), "print[1]");
        assertThat(Run.mgc("fmt", folder))
                .isEqualTo(new Run(
                        2,
                        "formatted " + other + "\n",
                        "mgc: cannot read " + folder + "/a.mg: it is not a regular file\n"));
    }

    @Test
    void textFromAnEditorHasTheSameLimit() {
        SourceFile small = SourceFile.unsaved("a.mg", folder, "print [1]\n#");
        Analysis grown = Analysis.of(small, SourceFile::read)
                .with(small.withText(small.text() + "#".repeat(SourceFile.MAX_BYTES - 10)));
        assertThat(grown.errors())
                .extracting(Diagnostic::message)
                .containsExactly("the source is larger than the limit of 64 MiB");
        assertThat(grown.with(small).tree().statements()).hasSize(1);
    }

    /** Joined as they are written, these paths would be too long for the system. */
    @Test
    void aChainOfAThousandImportsRuns() throws IOException {
        for (int i = 0; i < 1000; i++) {
            Files.writeString(
                    Files.createDirectory(folder.resolve("part" + i)).resolve("m.mg"),
                    i == 0
                            ? "def f0(a) = a + load(\"../one.npy\")"
                            : "import \"./../part%1$s/m.mg\"\ndef f%2$s(a) = f%1$s(a) + 1".formatted(i - 1, i));
        }
        Path main = folder.resolve("main.mg");
        Run.mgc("run", Files.writeString(main, "save \"one.npy\", [1]")).succeeded();
        Files.writeString(main, "import \"part999/m.mg\"\nprint f999([0])");
        assertThat(Run.mgc("run", main, "-O0")).isEqualTo(new Run(0, "[1000]\n", ""));
    }

    /** A size makes a sparse file. */
    private void create(Path path, String kind) throws Exception {
        switch (kind) {
            case "folder" -> Files.createDirectory(path);
            case "pipe" ->
                Run.of(Outcome.ofProcess(folder, Map.of(), List.of("mkfifo", path.toString())))
                        .succeeded();
            default -> {
                try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
                    file.setLength(Long.parseLong(kind));
                }
            }
        }
    }
}
