package org.mg.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.RunRecord;
import org.mg.dsl.util.Each;
import org.mg.tests.support.Run;

/** A run that starts no Java must still see every change. */
class RerunTest {
    private static final Path RERUN = Path.of(System.getProperty("mg.llvm"), "rerun");
    private static final int FELL_BACK = 99;

    @TempDir
    Path folder;

    private Path main;
    private Path cache;
    private List<String> flags = List.of();

    @BeforeEach
    void writeProgram() throws Exception {
        cache = folder.resolve("cache");
        write("mgc.jar", "the compiler");
        write("lib.mg", "def f(a) = a * 2");
        write("t.csv", "1,2");
        saveWeights("[[5, 6]]");
        main = write("main.mg", "import \"lib.mg\"\nprint f(load(\"t.csv\")) + sum(load(\"w.npy\"))");
        assertThat(compiled().out()).isEqualTo("[[13, 15]]\n");
        assertThat(rerun()).isEqualTo(new Run(0, "[[13, 15]]\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lib.mg  | def f(a) = a * 3 | [[14, 17]]
            t.csv   | 1,3              | [[13, 17]]
            main.mg | print [7]        | [7]
            """)
    void anEditIsSeenEvenWithTheOldTimeAndSize(String name, String text, String expected) throws Exception {
        write(name, text);

        assertThat(compiled().out()).isEqualTo(expected + "\n");
        assertThat(rerun().out()).isEqualTo(expected + "\n");
    }

    @Test
    void onlyTheShapeOfAnArrayIsCompiledIn() throws Exception {
        saveWeights("[[0, 1]]");
        assertThat(rerun().out()).isEqualTo("[[3, 5]]\n");

        saveWeights("[1, 1, 1]");
        assertThat(compiled().out()).isEqualTo("[[5, 7]]\n");
    }

    @Test
    void anotherFlagOrCompilerOrADeletedInputIsSeen() throws Exception {
        flags = List.of("--print", "json", "--precision", "f32");
        assertThat(compiled()).isEqualTo(rerun());
        flags = List.of("--print", "json");
        assertThat(compiled()).isEqualTo(rerun());

        Files.move(write("new.jar", "the compiler"), folder.resolve("mgc.jar"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(compiled()).isEqualTo(rerun());

        Files.delete(folder.resolve("lib.mg"));
        assertThat(compiled().err()).contains("cannot import 'lib.mg'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--no-cache", "--time", "--profile", "--device=reference"})
    void aRunThatDoesMoreOrElseIsNeverRepeated(String flag) throws Exception {
        flags = List.of(flag);
        compiled().succeeded();

        assertThat(rerun().status()).isEqualTo(FELL_BACK);
    }

    @Test
    void aWarningIsShownByEveryRun() throws Exception {
        write("main.mg", "print ones(2, 1) - ones(1, 2)");
        Run first = compiled().succeeded();

        assertThat(first.err()).contains("main.mg:1: warning: shapes 2x1 and 1x2 stretch");
        assertThat(compiled()).isEqualTo(first);
    }

    @Test
    void aFailedCheckEndsAsItDidAtFirst() throws Exception {
        write("main.mg", "print [1]\nprint take([1, 2], load(\"w.npy\"))");
        Run first = compiled();

        assertThat(first.status()).isEqualTo(134);
        assertThat(rerun()).isEqualTo(first);
    }

    @Test
    void aSaveThatCannotWorkAnyMoreStopsTheRunAtItsStart() throws Exception {
        write("main.mg", "print [1]\nsave \"a.npy\", [1]");
        compiled().succeeded();
        Files.delete(folder.resolve("a.npy"));
        Files.createDirectory(folder.resolve("a.npy"));

        Run run = rerun();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("mg.save: cannot write 'a.npy': it is a folder");
    }

    @Test
    void aFileIsSeenThroughALinkToAFolder() throws Exception {
        Path inner = Files.createDirectories(folder.resolve("real/inner"));
        write("real/inner/m.mg", "print load(\"../t.csv\")");
        write("real/t.csv", "1");
        main = Files.createSymbolicLink(folder.resolve("link"), inner).resolve("m.mg");
        assertThat(compiled()).isEqualTo(rerun());

        write("real/t.csv", "2");
        assertThat(compiled().out()).isEqualTo("[[2]]\n");
    }

    @Test
    void aFileThatHasOnlyGrownIsSeenWithoutReadingItAll() throws Exception {
        try (RandomAccessFile table =
                new RandomAccessFile(folder.resolve("t.csv").toFile(), "rw")) {
            table.setLength(1L << 40);
        }
        assertThat(compiled().err()).contains("MiB of memory that mgc may use");
    }

    /** No file's date shows this change. */
    @Test
    void aLinkThatIsTurnedWhileTheCompilerReadsLeavesNoRecord() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), write("1.csv", "1"));
        RunRecord record = new RunRecord(new LibraryCache(folder.resolve("other"), 1000), "key");
        Path second = write("2.csv", "2");
        record.willRead(link);
        Files.delete(link);
        Files.createSymbolicLink(link, second);
        record.willRead(link);
        record.store("fingerprint", 0, "json", folder, Map.of());
        assertThat(folder.resolve("other")).doesNotExist();
    }

    @Test
    void theCpuAndEachFlagThatChangesCodeGiveAnotherLibrary() throws Exception {
        write("main.mg", "print sum(exp(uniform(1, 40, 40)) * sum([1, 2] + [3, 4]))");
        for (String flag : List.of("-O1", "-O2", "--strict-fp", "--no-fuse", "--no-fold", "--cpu=x86-64")) {
            flags = List.of("-O1", flag);
            int before = cache.toFile().list().length;
            assertThat(compiled().succeeded()).isEqualTo(rerun());
            assertThat(cache.toFile().list()).as(flag).hasSize(before + 2);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root")
    void aCacheThatAnotherUserOrAGroupMayFillIsNotUsed() throws Exception {
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwx---"));
        assertThat(rerun().status()).isZero();
        for (String owner : List.of("unix:gid", "unix:uid")) {
            Files.setAttribute(cache, owner, 1234);
            assertThat(rerun().status()).isEqualTo(FELL_BACK);
            assertThatThrownBy(new LibraryCache(cache, 0)::prepare).hasMessageContaining("other user");
            Files.setAttribute(cache, owner, 0);
            Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** An empty file, bytes above 127, checksums of either sign, and a file that takes several reads. */
    @Test
    void bothSidesHashAlike() throws Exception {
        StringBuilder imports = new StringBuilder();
        for (int length = 0; length <= 16; length++) {
            imports.append("import \"%s\"\n".formatted(write("%02d.mg".formatted(length), "#é".repeat(length))));
        }
        write("main.mg", imports + "print [1] " + "#".repeat(200_000));

        assertThat(compiled().succeeded()).isEqualTo(rerun());
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.so", "*.program"})
    void aDamagedEntryOrOneThatOthersMayWriteIsNotUsed(String pattern) throws Exception {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(cache, pattern)) {
            for (Path entry : ImmutableList.copyOf(entries)) {
                Files.write(entry, new byte[1], StandardOpenOption.WRITE);
            }
        }
        assertThat(compiled()).isEqualTo(rerun());

        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(rerun().status()).isEqualTo(FELL_BACK);
    }

    /** Asserts that rerun leaves the run to Java, and then plays Java's part. */
    private Run compiled() throws Exception {
        Run asked = rerun();
        assertThat(asked.status()).as(asked.toString()).isEqualTo(FELL_BACK);
        return Run.with(
                Map.of("MGC_CACHE", cache.toString(), "MGC_RUN_KEY", asked.out()),
                false,
                arguments().toArray());
    }

    private Run rerun() throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                RERUN.toString(), folder + "/mgc.jar", "/bin/sh", "-c", "printf %s $MGC_RUN_KEY; exit " + FELL_BACK);
        command.command().addAll(arguments());
        command.environment().put("MGC_CACHE", cache.toString());
        Process process = command.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }

    private List<String> arguments() {
        return Each.concat(List.of("run", main.toString()), flags);
    }

    private void saveWeights(String literal) throws IOException {
        Run.mgc("run", write("save.mg", "save \"w.npy\", " + literal)).succeeded();
    }

    private Path write(String name, String text) throws IOException {
        return Files.setLastModifiedTime(Files.writeString(folder.resolve(name), text), FileTime.fromMillis(1_000_000));
    }
}
