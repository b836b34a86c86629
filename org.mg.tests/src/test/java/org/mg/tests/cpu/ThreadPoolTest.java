package org.mg.tests.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** The runtime's threads, seen from a C program that has them in its process. */
@Tag("peers")
class ThreadPoolTest {
    private static final Path SOURCES = Path.of("src/test/resources/library").toAbsolutePath();

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws Exception {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "one CPU gets no pool");
        Run.mgc("lib", SOURCES.resolve("my-ops.mg"), "-o", folder).succeeded();
        Files.copy(SOURCES.resolve("pool.c"), folder.resolve("pool.c"));
        shell("gcc -Wall -Wextra -Werror pool.c my-ops.o -pthread -Wl,--wrap=fopen -o pool");
    }

    private static String shell(String script) throws Exception {
        return Run.of(Outcome.ofProcess(folder, Map.of(), List.of("bash", "-c", script)))
                .succeeded()
                .out();
    }

    @Test
    void aQuotaLimitsTheDefaultButNotAChoice() throws Exception {
        Files.writeString(folder.resolve("cgroup"), "0::/\n");
        Files.writeString(folder.resolve("mountinfo"), "30 20 0:26 / . rw - cgroup2 cgroup2 rw\n");
        Files.writeString(folder.resolve("cpu.max"), "200000 100000\n");
        assertThat(shell("PROC_SELF=. ./pool count")).isEqualTo("2\n");
        Files.writeString(folder.resolve("cpu.max"), "100000 100000\n");
        assertThat(shell("PROC_SELF=. ./pool count")).isEqualTo("1\n");
        assertThat(shell("PROC_SELF=. MG_THREADS=2 ./pool count")).isEqualTo("2\n");
    }

    @Test
    void thereAreNoMoreThreadsThanCpus() throws Exception {
        assertThat(Integer.parseInt(shell("MG_THREADS=256 ./pool count").strip()))
                .isBetween(2, Integer.parseInt(shell("nproc").strip()));
    }

    @Test
    void aChildThatIsForkedDuringACallGetsAPoolOfItsOwn() throws Exception {
        assertThat(shell("MG_THREADS=2 ./pool fork")).isEqualTo("the child has 2 threads\nits status is 0\n");
    }

    @Test
    void helpersLeaveSignalsToTheProgram() throws Exception {
        assertThat(shell("MG_THREADS=2 ./pool signal")).isEqualTo("got signal 15\n");
    }
}
