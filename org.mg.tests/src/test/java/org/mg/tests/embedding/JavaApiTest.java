package org.mg.tests.embedding;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mg.runtime.api.CompileException;
import org.mg.runtime.api.Def;
import org.mg.runtime.api.Device;
import org.mg.runtime.api.Diagnostic;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Precision;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.RunException;
import org.mg.runtime.api.Tensor;
import org.mg.tests.support.Run;

/** The package {@code org.mg.runtime.api}, as its users see it. */
class JavaApiTest {
    private static final Program OPS = Program.of("""
            def matmul(a: tensor[?x?], b: tensor[?x?]) = a @ b
            def generic(a) = 2 * a
            def same(a: tensor[?x?]) = a
            def split(x: tensor[n], by: tensor[]) {
              return x * by, sum(x), x * by
            }
            def pick(x: tensor[n], at: tensor[m]) = take(x * x, at)
            def table() = [[1, 2], [3, 4]]
            def huge(a: tensor[n x m]) = zeros(n, n, n, n, n, n, n) + sum(a)
            print table()
            """);

    private static final Library ON_CPU = OPS.compile();
    private static final Map<Device, Library> LIBRARIES =
            Map.of(Device.CPU, ON_CPU, Device.SIMULATOR, OPS.compile(Device.SIMULATOR));

    private static final Tensor SQUARE = Tensor.of(new double[] {1, 2, 3, 4}, 2, 2);

    @AfterAll
    static void close() {
        LIBRARIES.values().forEach(Library::close);
    }

    private static Tensor filled(double value, int rows, int columns) {
        double[] values = new double[rows * columns];
        Arrays.fill(values, value);
        return Tensor.of(values, rows, columns);
    }

    private static Tensor vector(double... values) {
        return Tensor.of(values, values.length);
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void givesResultsOfEveryKind(Device device) {
        Library library = LIBRARIES.get(device);
        Tensor product = library.def("matmul").call(SQUARE, SQUARE).getFirst();
        assertThat(product.shape()).containsExactly(2, 2);
        assertThat(product.toArray()).containsExactly(7, 10, 15, 22);
        assertThat(product.get(1, 0)).isEqualTo(15);

        List<Tensor> parts = library.def("split").call(vector(1, 2), Tensor.of(10));
        assertThat(parts).map(Tensor::toString).containsExactly("tensor[2]", "tensor[]", "tensor[2]");
        assertThat(parts.get(1).get()).isEqualTo(3);
        assertThat(parts.get(2).toArray()).containsExactly(10, 20);

        assertThat(library.def("table").call().getFirst().toArray()).containsExactly(1, 2, 3, 4);
        assertThat(library.def("matmul")
                        .call(filled(1, 2, 0), filled(1, 0, 1))
                        .getFirst()
                        .toArray())
                .containsExactly(0, 0);
        assertThat(library.def("same").call(Tensor.of(MemorySegment.NULL, 0, 5)).getFirst())
                .hasToString("tensor[0x5]");
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void aProgramInF32TakesFloatsAndConvertsDoubles(Device device) {
        assertThat(Program.of("precision f32").precision()).isEqualTo(Precision.F32);
        try (Library library = OPS.in(Precision.F32).compile(device);
                Arena arena = Arena.ofConfined()) {
            Tensor row = Tensor.of(new float[] {1, 0x1p-30f, 2}, 1, 3);
            Tensor column = Tensor.of(arena.allocateFrom(ValueLayout.JAVA_FLOAT, 1, 1, 0), Precision.F32, 3, 1);

            Tensor product = library.def("matmul").call(arena, row, column).getFirst();
            assertThat(product.data().byteSize()).isEqualTo(Float.BYTES);
            assertThat(product.get(0, 0)).isEqualTo(1);
            Tensor rounded = library.def("same").call(filled(0.1, 1, 3)).getFirst();
            assertThat(rounded.precision()).isEqualTo(Precision.F32);
            assertThat(rounded.toFloatArray()).containsExactly(0.1f, 0.1f, 0.1f);
            assertThat(LIBRARIES
                            .get(device)
                            .def("matmul")
                            .call(row, column)
                            .getFirst()
                            .toArray())
                    .containsExactly(1 + 0x1p-30);
        }
        assertThatThrownBy(() -> Tensor.of(new float[3], 2, 2))
                .hasMessage("tensor[2x2] has 4 elements, but 3 values were given");
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void tensorsShareTheirMemory(Device device) {
        double[] array = {9, 1, 2};
        Tensor row = Tensor.of(MemorySegment.ofArray(array).asSlice(Double.BYTES), 1, 2);
        Tensor product;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocateFrom(JAVA_DOUBLE, 3, 4);
            Tensor column = Tensor.of(memory.asReadOnly(), 2, 1);
            array[1] = 10;
            memory.setAtIndex(JAVA_DOUBLE, 1, 100);
            product =
                    LIBRARIES.get(device).def("matmul").call(arena, row, column).getFirst();
            assertThat(product.data().isNative()).isTrue();
            assertThat(product.get(0, 0)).isEqualTo(230);

            Tensor same = LIBRARIES.get(device).def("same").call(arena, column).getFirst();
            assertThat(same.data().asOverlappingSlice(memory)).isEmpty();
        }
        assertThatIllegalStateException().isThrownBy(product::toArray);
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void aFailedCheckIsAnExceptionThatHarmsNoLaterCall(Device device) {
        Library library = LIBRARIES.get(device);
        assertThatThrownBy(() -> library.def("matmul").call(SQUARE, filled(1, 3, 2)))
                .isInstanceOf(RunException.class)
                .hasMessageStartingWith("mg.matmul: inner dimensions differ at runtime\n  at <text>:1:");
        assertThatThrownBy(() -> library.def("matmul").call(SQUARE, vector(1, 2)))
                .isInstanceOf(RunException.class)
                .hasMessage("matmul: argument 'b' has the wrong shape: 2 where ?x? is needed");
        assertThatThrownBy(() -> library.def("pick").call(vector(1, 2), vector(2)))
                .isInstanceOf(RunException.class)
                .hasMessageContaining("found 2, expected a whole number from 0 to 1");
        assertThatThrownBy(() -> library.def("huge").call(filled(1, 50, 1)))
                .isInstanceOf(RunException.class)
                .hasMessageStartingWith("mg.alloc: not enough memory");
        assertThat(library.def("pick")
                        .call(vector(2, 3), vector(1, 0))
                        .getFirst()
                        .toArray())
                .containsExactly(9, 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void threadsCallAtOnceWhileArraysMove(Device device) throws Exception {
        Def matmul = LIBRARIES.get(device).def("matmul");
        int size = device == Device.CPU ? 100 : 3;
        List<Callable<Boolean>> callers = IntStream.range(0, 16)
                .<Callable<Boolean>>mapToObj(i -> () -> IntStream.range(0, 10).allMatch(round -> {
                    Tensor product = matmul.call(filled(i, size, size), filled(round, size, size))
                            .getFirst();
                    if (i == round) {
                        System.gc();
                    }
                    return Arrays.stream(product.toArray()).allMatch(value -> value == (double) i * round * size);
                }))
                .toList();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            assertThat(threads.invokeAll(callers)).map(Future::get).containsOnly(true);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void closingWaitsForCallsAndLeavesResults(Device device) throws Exception {
        Library library = OPS.compile(device);
        Def matmul = library.def("matmul");
        Tensor operand = device == Device.CPU ? filled(1, 200, 200) : SQUARE;
        try (Arena arena = Arena.ofConfined()) {
            Tensor kept = matmul.call(arena, SQUARE, SQUARE).getFirst();
            CountDownLatch calling = new CountDownLatch(3);
            CompletableFuture<Void> caller = CompletableFuture.runAsync(() -> {
                while (true) {
                    calling.countDown();
                    matmul.call(operand, operand);
                }
            });
            calling.await();
            library.close();
            library.close();
            assertThatThrownBy(caller::join).cause().hasMessage("the library is closed");
            assertThat(kept.get(1, 1)).isEqualTo(22);
        }
        assertThat(LIBRARIES.get(device).def("table").call()).hasSize(1);
    }

    @Test
    void threadsCompileAtOnce() throws Exception {
        List<Callable<Double>> compilers = IntStream.range(0, 4)
                .<Callable<Double>>mapToObj(i -> () -> {
                    try (Library library =
                            Program.of("def f(a: tensor[]) = a + " + i / 2).compile()) {
                        return library.def("f").call(Tensor.of(10)).getFirst().get();
                    }
                })
                .toList();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(threads.invokeAll(compilers)).map(Future::get).containsExactly(10.0, 10.0, 11.0, 11.0);
        }
    }

    @Test
    void refusesMemoryThatIsGoneOrAnotherThreads() {
        Def same = ON_CPU.def("same");
        Arena gone;
        Tensor confined;
        try (Arena arena = Arena.ofConfined()) {
            gone = arena;
            confined = Tensor.of(arena.allocate(JAVA_DOUBLE), 1, 1);
            assertThatThrownBy(CompletableFuture.runAsync(() -> same.call(confined))::join)
                    .hasCauseInstanceOf(WrongThreadException.class);
        }
        assertThatIllegalStateException().isThrownBy(() -> same.call(confined));
        assertThatIllegalStateException().isThrownBy(() -> same.call(gone, SQUARE));
    }

    @Test
    void takesMoreArgumentsThanTheJvmCanPass() {
        String names = IntStream.range(0, 130).mapToObj(i -> "a" + i).collect(joining(", "));
        String source =
                "def f(%s: tensor[]) = %s".formatted(names.replace(",", ": tensor[],"), names.replace(", ", " + "));
        try (Library library = Program.of(source).compile()) {
            Tensor[] numbers = IntStream.range(0, 130).mapToObj(Tensor::of).toArray(Tensor[]::new);
            assertThat(library.def("f").call(numbers).getFirst().get()).isEqualTo(130 * 129 / 2.0);
        }
    }

    @Test
    void listsTheTypedDefs() {
        assertThat(ON_CPU.defs()).map(Def::name).containsExactly("matmul", "same", "split", "pick", "table", "huge");
        assertThat(ON_CPU.def("split").parameters()).containsExactly("x", "by");
        assertThat(ON_CPU.def("split"))
                .hasToString("split(x: tensor[n], by: tensor[]) -> tensor[n], tensor[], tensor[n]");
        assertThatThrownBy(() -> ON_CPU.def("generic"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessage("<text> has no def 'generic' with a type for every parameter");
        try (Library empty = Program.of("\uFEFFprint [1]\r\n").compile()) {
            assertThat(empty.defs()).isEmpty();
        }
    }

    @Test
    void diagnosticsAreValues() {
        Program program = Program.of("let unused = [1]\nprint [[1, 2]] @ [[3, 4]]");
        assertThat(program.hasErrors()).isTrue();
        Diagnostic error = program.diagnostics().getLast();
        assertThat(error.code()).isEqualTo("matmul-shapes");
        assertThat(error.place()).isEqualTo(new Diagnostic.Place("<text>", 2, 7, 2, 26));
        assertThat(error.labels()).map(Diagnostic.Label::text).containsExactly("1x2", "1x2");
        assertThatThrownBy(program::compile)
                .hasMessage("<text>:2: error: " + error.message())
                .isInstanceOfSatisfying(
                        CompileException.class, e -> assertThat(e.errors()).containsExactly(error));

        Program warned = Program.of("let unused = [1]\nprint [2]");
        assertThat(warned.hasErrors()).isFalse();
        assertThat(warned.diagnostics()).singleElement().asString().startsWith("<text>:1: warning: ");
    }

    @Test
    void aFilesPathsStartFromItsFolder(@TempDir Path folder) throws IOException {
        Run.mgc("run", Files.writeString(folder.resolve("save.mg"), "save \"w.npy\", [3, 4]"))
                .succeeded();
        Files.writeString(folder.resolve("lib.mg"), "def twice(a) = 2 * a");
        Path file = Files.writeString(
                folder.resolve("größe 1.mg"), "import \"lib.mg\"\r\ndef θ() = twice(load(\"w.npy\"))", UTF_16);
        try (Library library = Program.read(file).compile()) {
            assertThat(library.def("θ").call().getFirst().toArray()).containsExactly(6, 8);
        }
        assertThatThrownBy(() -> Program.read(folder))
                .isInstanceOf(IOException.class)
                .hasMessage("cannot read " + folder + ": it is a folder");
    }

    @Test
    void misuseIsExplained() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ON_CPU.def("matmul").call(SQUARE))
                .withMessage("matmul takes 2 arguments, not 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tensor.of(new double[5], 2, 3))
                .withMessage("tensor[2x3] has 6 elements, but 5 values were given");
        assertThatIllegalArgumentException().isThrownBy(() -> Tensor.of(new double[1], -1, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> Tensor.of(new double[0], new long[9]));
        assertThatIllegalArgumentException().isThrownBy(() -> Tensor.of(new double[0], 1L << 32, 1L << 32));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tensor.of(MemorySegment.ofArray(new byte[8]), 1))
                .withMessageContaining("aligned");
        assertThatThrownBy(() -> SQUARE.get(0, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> SQUARE.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
