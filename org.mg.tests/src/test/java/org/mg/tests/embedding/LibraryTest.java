package org.mg.tests.embedding;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.machine.Cpu;
import org.mg.runtime.library.NativeLibrary;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** {@code mgc lib}, from the caller's side. */
class LibraryTest {
    private static final Path SOURCES = Path.of("src/test/resources/library");
    private static final String SECOND = "2 größe.v1";

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws IOException {
        for (String file : List.of("my-ops.mg", "caller.c", "caller.cpp")) {
            Files.copy(SOURCES.resolve(file), folder.resolve(file));
        }
        Files.copy(SOURCES.resolve("second.mg"), folder.resolve(SECOND + ".mg"));
        build("my-ops", "libmy-ops.so", "--shared");
        build("my-ops", "my-ops.o");
        build(SECOND, SECOND + ".o");
    }

    private static void build(String stem, String product, String... flags) {
        // valgrind knows no AVX-512.
        String cpu = Cpu.host().lanes() > Cpu.usual(Cpu.host().platform()).lanes()
                ? Cpu.usual(Cpu.host().platform()).level()
                : "native";
        Object[] command = {"lib", folder.resolve(stem + ".mg"), "--cpu", cpu, "-o", folder};
        assertThat(Run.mgc(ObjectArrays.concat(command, flags, Object.class)))
                .isEqualTo(new Run(
                        0, "wrote " + folder.resolve(product) + " and " + folder.resolve(stem + ".h") + "\n", ""));
    }

    private static MemorySegment tensor(Arena arena, MemorySegment data, long... shape) {
        MemorySegment tensor = arena.allocate(JAVA_LONG, 10);
        tensor.setAtIndex(JAVA_LONG, 0, data.address());
        tensor.setAtIndex(JAVA_LONG, 1, shape.length);
        MemorySegment.copy(shape, 0, tensor, JAVA_LONG, 2 * Long.BYTES, shape.length);
        return tensor;
    }

    private static MemorySegment filled(Arena arena, double value, int count) {
        return arena.allocateFrom(
                JAVA_DOUBLE, DoubleStream.generate(() -> value).limit(count).toArray());
    }

    @ParameterizedTest
    @CsvSource({"1,1,1", "7,5,3", "13,0,9", "37,300,141"})
    void aProductIsRightOnADirtyHeap(int m, int k, int n) {
        try (Arena arena = Arena.ofConfined();
                NativeLibrary library = new NativeLibrary(folder.resolve("libmy-ops.so"))) {
            for (double factor : new double[] {Double.NaN, 2}) {
                // The first product leaves NaNs in every block that the second will be given.
                MemorySegment result = tensor(arena, filled(arena, Double.NaN, m * n), m, n);
                long status = library.call(
                        "mg_my_ops_matmul",
                        tensor(arena, filled(arena, factor, m * k), m, k).address(),
                        tensor(arena, filled(arena, 3, k * n), k, n).address(),
                        result.address());
                assertThat((int) status).isZero();
                double[] values = MemorySegment.ofAddress(result.get(JAVA_LONG, 0))
                        .reinterpret((long) m * n * Double.BYTES)
                        .toArray(JAVA_DOUBLE);
                assertThat(values).containsOnly(k == 0 ? 0 : 3 * factor * k);
            }
        }
    }

    @Test
    void failuresAreReturnedAndExplained() {
        try (Arena arena = Arena.ofConfined();
                NativeLibrary library = new NativeLibrary(folder.resolve("libmy-ops.so"))) {
            long wide = tensor(arena, filled(arena, 1, 6), 2, 3).address();
            long tall = tensor(arena, filled(arena, 1, 6), 3, 2).address();
            long flat = tensor(arena, filled(arena, 1, 6), 6).address();
            long empty = tensor(arena, MemorySegment.NULL, 3, 2).address();
            long negative = tensor(arena, filled(arena, 1, 6), -2, 3).address();
            long fresh = tensor(arena, MemorySegment.NULL).address();
            BiFunction<String, long[], String> failure = (function, arguments) -> {
                assertThat((int) library.call(function, arguments)).isNotZero();
                return NativeLibrary.string(library.call("mgrt_my_ops_error"));
            };
            assertThat(failure.apply("mg_my_ops_matmul", new long[] {wide, wide, fresh}))
                    .startsWith("mg.matmul: inner dimensions differ at runtime\n");
            assertThat(failure.apply("mg_my_ops_matmul", new long[] {wide, flat, fresh}))
                    .isEqualTo("matmul: argument 'b' has the wrong shape: 6 where ?x? is needed");
            assertThat(failure.apply("mg_my_ops_matmul", new long[] {wide, empty, fresh}))
                    .isEqualTo("matmul: argument 'b' has shape 3x2, but no data");
            assertThat(failure.apply("mg_my_ops_matmul", new long[] {negative, tall, fresh}))
                    .isEqualTo("matmul: argument 'a' has shape -2x3, which no tensor has");
            assertThat(failure.apply("mg_my_ops_matmul", new long[] {wide, tall, tall}))
                    .isEqualTo("matmul: result 1 has the wrong shape: 3x2 where 2x2 is needed");
            assertThat(failure.apply("mg_my_ops_free", new long[] {wide, fresh, fresh}))
                    .isEqualTo("free: argument 'double' has the wrong shape: 2x3 where 2x2 is needed");
        }
    }

    @Tag("peers")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "gcc -std=c11 caller.c my-ops.o",
                "gcc -std=c11 caller.c -L. -lmy-ops -Wl,-rpath,$PWD",
                "g++ -std=c++11 -fno-exceptions -x c++ caller.c -x none my-ops.o",
                "g++ -std=c++17 -Wshadow -Wconversion -Wold-style-cast caller.cpp my-ops.o"
            })
    void aCallerOfTwoLibrariesOnManyThreadsLeaksNothing(String compile) throws Exception {
        shell(compile + " '" + SECOND + ".o' -Wall -Wextra -Wpedantic -Werror -Wl,--fatal-warnings -o caller");
        assertThat(shell("./caller && MG_THREADS=3 valgrind -q --fair-sched=yes --leak-check=full"
                        + " --errors-for-leak-kinds=all --error-exitcode=9 ./caller"))
                .isEqualTo("ok\nok\n");
    }

    @Tag("peers")
    @Test
    void librariesOfBothPrecisionsShareAProgram() throws Exception {
        for (String file : List.of("single.mg", "both.cpp")) {
            Files.copy(SOURCES.resolve(file), folder.resolve(file));
        }
        build("single", "single.o");

        shell("gcc -std=c99 -x c -fsyntax-only -Wall -Wextra -Wpedantic -Werror single.h");
        assertThat(
                        shell(
                                "g++ -std=c++11 -Wall -Wextra -Wpedantic -Wconversion -Werror both.cpp single.o my-ops.o -o both"
                                        + " && valgrind -q --leak-check=full --errors-for-leak-kinds=all --error-exitcode=9 ./both"))
                .isEqualTo("ok\n");
    }

    @Test
    void benchPassesFloats() {
        assertThat(Run.mgc("bench", SOURCES.resolve("single.mg"), "third", "--size", "n=1000", "-O0")
                        .succeeded()
                        .out())
                .contains("8,000 bytes");
    }

    @Tag("peers")
    @Test
    void theHeaderSuitsOldAndNewStandards() throws Exception {
        shell("gcc -std=c99 -x c -fsyntax-only -Wall -Wextra -Wpedantic -Werror my-ops.h");
        for (String standard : List.of("c++11", "c++20")) {
            shell("g++ -std=" + standard + " -x c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror my-ops.h");
        }
    }

    @Tag("peers")
    @Test
    void anObjectShowsOnlyItsInterfaceAndFitsInASharedLibrary() throws Exception {
        shell("gcc -shared -Wl,--no-undefined,-z,text my-ops.o -o mine.so");
        assertThat(shell("nm --extern-only --defined-only --format=just-symbols my-ops.o")
                        .lines())
                .containsExactlyInAnyOrderElementsOf(Pattern.compile("\\b(mg(rt)?_my_ops_\\w+)\\(")
                        .matcher(Files.readString(folder.resolve("my-ops.h")))
                        .results()
                        .map(function -> function.group(1))
                        .collect(toSet()))
                .contains("mg_my_ops_free", "mgrt_my_ops_shutdown");
    }

    private static String shell(String script) throws Exception {
        return Run.of(Outcome.ofProcess(folder, Map.of(), List.of("bash", "-c", script)))
                .succeeded()
                .out();
    }
}
