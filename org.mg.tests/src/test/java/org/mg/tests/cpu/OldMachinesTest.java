package org.mg.tests.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** What mgc builds, on the oldest glibc that it supports, and on older CPUs as QEMU emulates them. */
@Tag("peers")
class OldMachinesTest {
    private static final Path SOURCES = Path.of("src/test/resources/library").toAbsolutePath();

    /** glibc 2.28, where {@code ./dev test --all} installs it. */
    private static final Path SYSROOT = Run.CHECKOUT.resolve("target/glibc/x86_64-conda-linux-gnu/sysroot");

    private static final String OLD_GCC =
            "gcc --sysroot=\"$SYSROOT\" -B\"$SYSROOT/usr/lib64\" -L\"$SYSROOT/lib64\" -I. ";
    private static final String OLD_LOADER =
            "\"$SYSROOT/lib64/ld-linux-x86-64.so.2\" --library-path \"$SYSROOT/lib64\" ";

    @TempDir
    Path folder;

    private Run shell(String script) throws Exception {
        Map<String, String> settings = Map.of("SYSROOT", SYSROOT.toString(), "SOURCES", SOURCES.toString());
        return Run.of(Outcome.ofProcess(folder, settings, List.of("bash", "-c", script)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "x86-64"})
    void aSharedLibraryLoadsOnTheOldestGlibc(String cpu) throws Exception {
        Run.mgc("lib", SOURCES.resolve("my-ops.mg"), "--shared", "--cpu", cpu, "-o", folder)
                .succeeded();
        shell(OLD_GCC + "\"$SOURCES/loader.c\" -ldl -o loader").succeeded();
        assertThat(shell("MG_THREADS=2 " + OLD_LOADER + "./loader"))
                .isEqualTo(new Run(0, "glibc 2.28: status 0, 9\n", ""));
    }

    @Test
    void anExecutableRunsOnTheOldestGlibc() throws Exception {
        Path source = Run.written("save \"a.npy\", ones(300000)\nlet a: tensor[n] = load(\"a.npy\")\nprint sum(a)");
        Run.build(source, "-o", folder.resolve("program")).succeeded();

        assertThat(shell(OLD_LOADER + "./program")).isEqualTo(new Run(0, "300000\n", ""));
    }

    /** The library that {@code run} loads has the whole runtime, and the plainest CPU lacks instructions for these. */
    @Test
    void nothingInALibraryIsLeftUndefinedOnTheOldestGlibc() throws Exception {
        Path source =
                Run.written("let x = normal(1, 9)\nprint floor(x), x % 3, x ** x, sin(x), tanh(x), log(x), erf(x)");
        Run.with(Map.of("MGC_KEEP", folder.toString()), false, "run", source, "--no-fold", "--cpu", "x86-64")
                .succeeded();
        Run loading = shell("LD_TRACE_LOADED_OBJECTS=1 LD_BIND_NOW=1 LD_WARN=1 " + OLD_LOADER + "./library.so");
        assertThat(loading.succeeded().out()).contains(SYSROOT + "/lib64/libc.so.6");
        assertThat(loading.out() + loading.err()).doesNotContain("undefined symbol");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x86-64    | qemu64         |
            x86-64-v3 | Haswell        |
            x86-64-v3 | qemu64         | AVX2 and FMA, which this one lacks; build with --cpu x86-64
            x86-64-v3 | IvyBridge      | AVX2 and FMA, which this one lacks; build with --cpu x86-64
            x86-64-v3 | Haswell,-xsave | AVX2 and FMA, which this one lacks; build with --cpu x86-64
            x86-64-v4 | Nehalem        | AVX2 and FMA, which this one lacks; build with --cpu x86-64
            x86-64-v4 | Haswell        | AVX-512, which this one lacks; build with --cpu x86-64-v3
            """)
    void anOlderCpuGetsAMessage(String level, String cpu, String lack) throws Exception {
        Path source = Files.writeString(folder.resolve("ops.mg"), """
                def total(a: tensor[n x n]) = sum(a @ a)
                print total(ones(20, 20))
                """);
        Files.writeString(folder.resolve("app.cpp"), """
                #include <cstdio>
                #include "ops.h"
                int main() try {
                    std::printf("%g\\n", mg::total(mg::Matrix(1, 1, {3}))());
                } catch (const std::runtime_error &e) {
                    std::puts(e.what());
                }
                """);
        Run.build(source, "--no-fold", "--cpu", level, "-o", folder.resolve("ops"))
                .succeeded();
        Run.mgc("lib", source, "--cpu", level, "-o", folder).succeeded();
        shell("g++ app.cpp ops.o -o app").succeeded();

        // QEMU warns of each feature that it cannot emulate.
        String emulated = "set -o pipefail; qemu-x86_64 -cpu " + cpu + " %s 2>&1 | sed '/^qemu-x86_64: warning/d'";
        assertThat(shell(emulated.formatted("./ops")))
                .isEqualTo(
                        lack == null
                                ? new Run(0, "8000\n", "")
                                : new Run(2, "./ops: built for a CPU with " + lack + "\n", ""));
        assertThat(shell(emulated.formatted("./app")).succeeded().out())
                .isEqualTo(lack == null ? "9\n" : "mg.cpu: the library was built for a CPU with " + lack + "\n");
    }
}
