package org.mg.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.util.Each;
import org.mg.tests.gpucheck.Outcome;

/** A full disk, a kill, a damaged cache and runs that overlap leave every file whole. */
class MishapsTest {
    private static final int KIB_PER_FILE = 300;

    @TempDir
    Path folder;

    @Tag("peers")
    @Test
    void formattingOnAFullDisk() throws Exception {
        String text = "print[1]\n#" + "-".repeat(KIB_PER_FILE << 10);
        Path file = write("a.mg", text);
        assertThat(onFullDisk("fmt", "a.mg")).isEqualTo(new Run(2, "", "mgc: cannot write a.mg: File too large\n"));
        assertThat(file).hasContent(text);
        assertThat(files()).containsOnly("a.mg");
    }

    /** A second link shows that the old file is never written to. */
    @ParameterizedTest
    @CsvSource({"check --fix @/a.mg, a.mg", "ir @/b.mg -o @/b.txt, b.txt", "lib @/b.mg -O0 -o @, b.o b.h"})
    void otherCommandsReplaceTheirFilesToo(String command, String outputs) throws IOException {
        String old = "a = [1]";
        write("b.mg", "def f(a: tensor[1]) = a");
        List<String> names = Splitter.on(' ').splitToList(outputs);
        for (String name : names) {
            Files.createLink(folder.resolve("old-" + name), write(name, old));
        }
        Run.mgc(Splitter.on(' ')
                        .splitToStream(command)
                        .map(word -> word.replace("@", folder.toString()))
                        .toArray())
                .succeeded();
        for (String name : names) {
            assertThat(folder.resolve("old-" + name)).hasContent(old);
            assertThat(Files.size(folder.resolve(name))).isGreaterThan(old.length());
        }
    }

    @Tag("peers")
    @Test
    void savingOnAFullDisk() throws Exception {
        write("a.mg", "save \"a.npy\", ones(1000, 1000)");
        Path old = write("a.npy", "old");
        Run run = onFullDisk("run", "a.mg");
        assertThat(run.err()).startsWith("mg.save: cannot write 'a.npy': File too large\n");
        assertThat(run.status()).isEqualTo(134);
        assertThat(old).hasContent("old");
        assertThat(files()).containsOnly("a.mg", "a.npy");
    }

    /** Each object file fits, and the library does not. */
    @Tag("peers")
    @Test
    void linkingOnAFullDisk() throws Exception {
        write("a.mg", "print \"" + "-".repeat((KIB_PER_FILE - 10) << 10) + '"');
        assertThat(onFullDisk("run", "a.mg"))
                .isEqualTo(new Run(
                        2,
                        "",
                        "mgc: cannot write in " + folder + " (TMPDIR chooses another folder): File too large\n"));
        assertThat(files()).containsOnly("a.mg");
    }

    @Tag("peers")
    @Test
    void aKillInTheMiddleOfASave() throws Exception {
        Path old = write("a.csv", "old");
        Path program = write("a.mg", "save \"a.csv\", uniform(1, 4000, 4000)");
        Process mgc = new ProcessBuilder(Run.childCommand("run", program)).start();
        try {
            while (mgc.isAlive() && Files.size(old) == 3 && files().length == 2) {
                Thread.sleep(5);
            }
        } finally {
            mgc.destroyForcibly();
        }
        assertThat(mgc.waitFor()).isEqualTo(128 + 9);
        assertThat(old).hasContent("old");
    }

    /** This clang tells mgc to end, and waits until it has. */
    @Tag("peers")
    @Test
    void anInterruptedBuildLeavesNothingBehind() throws Exception {
        Path clang = write("clang", "#!/bin/sh\nkill $PPID\nwhile kill -0 $PPID; do sleep 0.1; done\n");
        Files.setPosixFilePermissions(clang, PosixFilePermissions.fromString("rwx------"));
        write("a.mg", "def f(a: tensor[n]) = -a");
        Path old = write("a.o", "old");
        assertThat(Run.inChild(folder, Map.of(), "-Dmg.llvm=" + folder, "lib", "a.mg"))
                .isEqualTo(new Run(128 + 15, "", ""));
        assertThat(old).hasContent("old");
        assertThat(files()).containsOnly("clang", "a.mg", "a.o");
    }

    @Test
    void eightRunsShareADamagedCacheAndOneResultFile() throws Exception {
        Path cache = folder.resolve("cache");
        Path program = write("a.mg", """
                let a: tensor[n] = load("a.npy")
                save "a.npy", a
                print sum(a)""");
        Run.mgc("run", write("first.mg", "save \"a.npy\", ones(100000)")).succeeded();
        Callable<Run> run = () -> Run.with(Map.of("MGC_CACHE", cache.toString()), false, "run", program);
        run.call().succeeded();
        Path entry = cache.toFile().listFiles()[0].toPath();
        byte[] whole = Files.readAllBytes(entry);
        Files.writeString(entry, "damaged");
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            assertThat(threads.invokeAll(Collections.nCopies(24, run)))
                    .extracting(Future::resultNow)
                    .containsOnly(new Run(0, "100000\n", ""));
        }
        assertThat(entry).hasBinaryContent(whole);
        assertThat(cache.toFile().list()).hasSize(1);
        assertThat(files()).containsOnly("cache", "a.mg", "first.mg", "a.npy");
    }

    /** A limit on the size of files fails a write as a full disk does, and takes no privileges. */
    private Run onFullDisk(Object... arguments) throws Exception {
        List<String> mgc = Run.childCommand(arguments);
        return Run.of(Outcome.ofProcess(
                folder,
                Map.of("TMPDIR", folder.toString()),
                Each.concat(List.of("bash", "-c", "ulimit -f " + KIB_PER_FILE + " && exec \"$@\"", "bash"), mgc)));
    }

    private String[] files() {
        return folder.toFile().list();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
