package org.mg.tests;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.codegen.machine.Cpu;
import org.mg.runtime.NativeLibrary;

/** {@code mgc lib --shared}, from the caller's side. */
class LibraryTest {
    private static final String SOURCE = """
            def product(a: tensor[?x?], b: tensor[?x?]) = a @ b
            def free(double: tensor[n x n]) {
              return double, sum(double)
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws IOException {
        Path source = Files.writeString(folder.resolve("my-ops.mg"), SOURCE);
        // valgrind knows no AVX-512.
        String cpu = Cpu.host().lanes() > Cpu.AVX2.lanes() ? Cpu.AVX2.level() : "native";
        Run run = Run.mgc("lib", source, "--shared", "--cpu", cpu, "-o", folder).succeeded();
        assertThat(run.out())
                .isEqualTo("wrote " + folder.resolve("libmy-ops.so") + " and " + folder.resolve("my-ops.h") + "\n");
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
                        "mg_my_ops_product",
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
            long fresh = tensor(arena, MemorySegment.NULL).address();
            BiFunction<String, long[], String> failure = (function, arguments) -> {
                assertThat((int) library.call(function, arguments)).isNotZero();
                return NativeLibrary.string(library.call("mgrt_my_ops_error"));
            };
            assertThat(failure.apply("mg_my_ops_product", new long[] {wide, wide, fresh}))
                    .startsWith("mg.matmul: inner dimensions differ at runtime\n");
            assertThat(failure.apply("mg_my_ops_product", new long[] {wide, fresh, fresh}))
                    .isEqualTo("product: argument 'b' has the wrong shape");
            assertThat(failure.apply("mg_my_ops_product", new long[] {wide, tall, tall}))
                    .isEqualTo("product: result 1 has the wrong shape");
            assertThat(failure.apply("mg_my_ops_free", new long[] {wide, fresh, fresh}))
                    .isEqualTo("free: argument 'double' has the wrong shape");
        }
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({"gcc,c,-std=c11", "g++,c++,-std=c++17"})
    void aCallerOnManyThreadsLeaksNothing(String compiler, String language, String standard) throws Exception {
        Path program = folder.resolve("caller");
        execute(
                compiler,
                standard,
                "-Wall",
                "-Wextra",
                "-Werror",
                "-I" + folder,
                "-x",
                language,
                "src/test/resources/caller.c",
                "-o",
                program.toString(),
                "-pthread",
                "-L" + folder,
                "-lmy-ops",
                "-Wl,-rpath," + folder);
        assertThat(execute(
                        "valgrind",
                        "-q",
                        "--fair-sched=yes",
                        "--leak-check=full",
                        "--error-exitcode=9",
                        program.toString()))
                .isEqualTo("ok\n");
    }

    private static String execute(String... command) throws Exception {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
