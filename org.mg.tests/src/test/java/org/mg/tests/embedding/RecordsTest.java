package org.mg.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.runtime.api.Def;
import org.mg.runtime.api.Device;
import org.mg.runtime.api.Fields;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.RunException;
import org.mg.runtime.api.Tensor;
import org.mg.runtime.api.Value;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Defs with records, solved dimensions, params, prints and assertions, from Java, C, C++ and {@code mgc bench}. */
class RecordsTest {
    private static final Path SOURCES = Path.of("src/test/resources/library");
    private static final String PRINTED = "rate 0.5, width 2 {b: [1, 2]}\n";
    private static final String ASSERTION = """
            mg.assert: x must be positive
              at records.mg:30:3: x > 0 is false at [1]: the left side is 0, and the right 0
              in positive, called at records.mg:36:13
              in the loop at records.mg:35:3, where i = 1""";

    private static final Fields LAYER =
            Fields.of("b", vector(1, 2)).with("w", Tensor.of(new double[] {1, 2, 3, 4}, 2, 2));
    private static final Fields NET = Fields.of("scale", Tensor.of(2)).with("first", LAYER);
    private static final Map<Device, Library> LIBRARIES = new EnumMap<>(Device.class);

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws IOException {
        for (String file : List.of("records.mg", "records.c", "records.cpp")) {
            Files.copy(SOURCES.resolve(file), folder.resolve(file));
        }
        Program program = Program.read(folder.resolve("records.mg"));
        List.of(Device.CPU, Device.SIMULATOR).forEach(device -> LIBRARIES.put(device, program.compile(device)));
        // valgrind knows no AVX-512.
        Run.mgc("lib", folder.resolve("records.mg"), "--cpu", "x86-64", "-o", folder)
                .succeeded();
    }

    @AfterAll
    static void close() {
        LIBRARIES.values().forEach(Library::close);
    }

    private static Tensor vector(double... values) {
        return Tensor.of(values, values.length);
    }

    private static Def def(String name) {
        return LIBRARIES.get(Device.CPU).def(name);
    }

    private static String withoutFolder(String text) {
        return text.replace(folder + "/", "");
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void javaPassesRecordsByTheirFieldsNames(Device device) {
        Def step = LIBRARIES.get(device).def("step");
        List<Value> results = step.apply(NET, vector(1, 2));
        Fields next = results.getFirst().asFields();
        assertThat(next).hasToString("{first: {w: tensor[2x2], b: tensor[2]}, scale: tensor[]}");
        assertThat(next.tensor("first", "w").toArray()).containsExactly(0, 0, 2, 2);
        assertThat(next.tensor("scale").get()).isEqualTo(-6);
        assertThat(results.getLast().asTensor().get()).isEqualTo(37);

        try (Arena arena = Arena.ofConfined()) {
            Tensor b =
                    step.apply(arena, next, vector(1, 2)).getFirst().asFields().tensor("first", "b");
            assertThat(b.data().isNative()).isTrue();
            assertThat(b.toArray()).containsExactly(0, 0);
        }
    }

    @Test
    void javaShowsASignatureWithItsRecords() {
        assertThat(def("step").parameters()).containsExactly("p", "x");
        assertThat(def("differences")).hasToString("differences(p: {x: tensor[n+1]}, weights: tensor[2]) -> tensor[n]");
        assertThat(def("layer")).hasToString("layer(x: tensor[d]) -> {b: tensor[d], w: tensor[d x d]}");
    }

    @Test
    void javaNamesThePathOfAFieldThatIsWrong() {
        Map<Value, String> complaints = Map.of(
                NET.with("first", Fields.of("w", LAYER.get("w"))), "'p.first.b' is missing",
                NET.with("first", LAYER.with("a b", vector())),
                        "'p.first[\"a b\"]' is not a field of the parameter's type",
                NET.with("first", vector()), "'p.first' is a tensor, where a record is needed",
                NET.with("scale", LAYER), "'p.scale' is a record, where a tensor is needed",
                vector(), "'p' is a tensor, where a record is needed");
        complaints.forEach((argument, complaint) -> assertThatIllegalArgumentException()
                .isThrownBy(() -> def("step").apply(argument, vector(1, 2)))
                .withMessage("step: argument " + complaint));
        assertThatThrownBy(() -> def("step").apply(NET.with("first", LAYER.with("b", vector(1))), vector(1, 2)))
                .isInstanceOf(RunException.class)
                .hasMessage("step: argument 'p.first.b' has the wrong shape: 1 where 2 is needed");
    }

    @Test
    void javaExplainsMisuse() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> def("step").apply(NET))
                .withMessage("step takes 2 arguments, not 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> def("layer").call(vector(1)))
                .withMessage("layer takes or returns a record, so it needs apply, not call");
        assertThatThrownBy(() -> NET.get("first", "w", "x"))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageEndingWith("has no field 'first.w.x'");
        assertThatIllegalStateException()
                .isThrownBy(() -> NET.tensor("first"))
                .withMessageEndingWith("is a record, not a tensor");
        assertThatIllegalStateException()
                .isThrownBy(vector(1)::asFields)
                .withMessage("tensor[1] is a tensor, not a record");
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "SIMULATOR"})
    void javaSolvesDimensionsAndSeesTheChainOfAFailure(Device device) {
        Library library = LIBRARIES.get(device);
        assertThat(library.def("halves")
                        .apply(vector(1, 2, 3, 4))
                        .getFirst()
                        .asFields()
                        .tensor("high")
                        .toArray())
                .containsExactly(3, 4);
        assertThat(library.def("differences")
                        .apply(Fields.of("x", vector(1, 2, 4)), vector(1, 2))
                        .getFirst()
                        .asTensor()
                        .toArray())
                .containsExactly(3, 6);
        assertThatThrownBy(() -> library.def("halves").apply(vector(1, 2, 3)))
                .hasMessage("halves: argument 'x' has the wrong shape: no whole h from 0 up makes 2*h equal to 3");
        assertThatThrownBy(() -> library.def("countdown").call(vector(5, 2)))
                .isInstanceOfSatisfying(
                        RunException.class,
                        e -> assertThat(withoutFolder(e.getMessage())).isEqualTo(ASSERTION));
        assertThat(library.def("countdown").call(vector(5)).getFirst().toArray())
                .containsExactly(2);
    }

    /** A def prints to the process's standard output, which only another process can read. */
    static final class Reporter {
        private Reporter() {}

        public static void main(String[] arguments) throws IOException {
            try (Library library = Program.read(Path.of("records.mg")).compile(Device.valueOf(arguments[0]))) {
                library.def("report").apply(LAYER);
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"CPU", "SIMULATOR"})
    void aDefThatJavaCallsPrints(String device) throws Exception {
        List<String> command = new ArrayList<>(Run.childCommand(device));
        command.set(command.size() - 2, Reporter.class.getName());
        assertThat(Run.of(Outcome.ofProcess(folder, Map.of(), command))
                        .succeeded()
                        .out())
                .isEqualTo(PRINTED);
    }

    @Tag("peers")
    @Test
    void cPassesATensorForEachField() throws Exception {
        assertThat(compileAndRun("gcc -std=c11 records.c")).isEqualTo(PRINTED + """
                step: argument 'p.first.b' has the wrong shape: 3 where 2 is needed
                step: result 1.first.b has the wrong shape: 3 where 2 is needed
                halves: argument 'x' has the wrong shape: no whole h from 0 up makes 2*h equal to 3
                differences: argument 'p.x' has the wrong shape: no whole n from 0 up makes n+1 equal to 0
                differences: argument 'weights' has the wrong shape: 3 where 2 is needed
                """ + ASSERTION + "\n");
    }

    @Tag("peers")
    @ParameterizedTest
    @ValueSource(strings = {"c++11", "c++20"})
    void cppPassesStructs(String standard) throws Exception {
        assertThat(compileAndRun("g++ -std=" + standard + " -Wshadow -Wconversion records.cpp"))
                .isEqualTo(PRINTED + """
                odd: argument 'p["*/ ??/ /*"]' has the wrong shape: [] where 2 is needed
                step: argument 'p.first.b' has shape 2, but data of size 0
                halves: argument 'x' has the wrong shape: no whole h from 0 up makes 2*h equal to 3
                """ + ASSERTION + "\n");
    }

    private static String compileAndRun(String compile) throws Exception {
        String script = compile + " records.o -Wall -Wextra -Wpedantic -Werror -o caller"
                + " && valgrind -q --leak-check=full --errors-for-leak-kinds=all --error-exitcode=9 ./caller";
        return withoutFolder(Run.of(Outcome.ofProcess(folder, Map.of(), List.of("bash", "-c", script)))
                .succeeded()
                .out());
    }

    @Test
    void theHeaderShowsTheOrderOfTheFields() {
        assertThat(folder.resolve("records.h"))
                .content()
                .contains("""
                int mg_records_layer(
                    const mg_tensor * /* x */,
                    mg_tensor * /* result 1.b */,
                    mg_tensor * /* result 1.w */);
                """, "int mg_records_positive(const mg_tensor *, mg_tensor *);");
    }

    @Test
    void benchTakesTheShapeOfAFieldAndSolvesItsDimension() {
        Path file = folder.resolve("records.mg");
        assertThat(Run.mgc("bench", file, "differences", "--size", "p.x=9")
                        .succeeded()
                        .out())
                .startsWith("differences(9, 2)\n");
        assertThat(Run.mgc("bench", file, "halves", "--size", "x=9").err()).contains("--size x=9 does not fit 8");

        String fields =
                IntStream.range(0, 130).mapToObj(i -> "a" + i + ": tensor[]").collect(Collectors.joining(", "));
        assertThat(Run.mgc("bench", Run.written("def f(p: {" + fields + "}) = sum(p)"), "f"))
                .isEqualTo(new Run(2, "", "mgc: f takes and returns 131 tensors; bench can pass at most 125\n"));
    }
}
