package org.mg.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.mg.runtime.RuntimeHarness.Tensor.counting;
import static org.mg.runtime.RuntimeHarness.Tensor.vector;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.runtime.RuntimeHarness.Tensor;

class LoadTest {
    private static final Path FIXTURES =
            Path.of(System.getProperty("mg.checkout"), "org.mg.dsl/src/test/resources/org/mg/dsl/data/npy");

    @AutoClose
    private final RuntimeHarness runtime = new RuntimeHarness(PrintFormat.JSON, FIXTURES);

    static Stream<Arguments> readsWhatNumpyWrote() {
        Stream<Arguments> cubes = Stream.of(
                        "c-order", "fortran-order", "big-endian", "fortran-big-endian-int16", "version2", "version3")
                .map(name -> arguments(name, counting(2, 3, 4)));
        return Stream.concat(
                cubes,
                Stream.of(
                        arguments("rank0", vector(2.5).shaped()),
                        arguments("no-elements", counting(0, 3)),
                        arguments("bool", vector(1, 0, 1)),
                        arguments("int8", vector(-128, 1, 127)),
                        arguments("int16", vector(-32768, 1, 32767)),
                        arguments("int32", vector(-0x1p31, 1, 0x1p31 - 1)),
                        arguments("int64", vector(-0x1p63, 1 - 0x1p53, 0x1p53 + 2)),
                        arguments("uint8", vector(0, 1, 255)),
                        arguments("uint16", vector(0, 1, 65535)),
                        arguments("uint32", vector(0, 1, 0x1p32 - 1)),
                        arguments("uint64", vector(0, 1, 0x1p64 - 0x1p11)),
                        arguments("float16", vector(-1.5, 65504, 0x1p-24, -0.0, Double.NEGATIVE_INFINITY, Double.NaN)),
                        arguments("float32", vector(-1.5, 0x1p-149, Double.POSITIVE_INFINITY))));
    }

    @ParameterizedTest
    @MethodSource
    void readsWhatNumpyWrote(String name, Tensor expected) throws IOException {
        assertThat(runtime.load(name + ".npy", expected.shape().length())).isEqualTo(expected);
    }

    /** Every fixture but those whose elements are at fault, which the checker does not read. */
    static Stream<String> agreesWithTheChecker() {
        return Stream.concat(Stream.of(FIXTURES.toFile().list()).sorted(), Stream.of("absent.npy", "."))
                .filter(name -> !name.startsWith("rounded-"));
    }

    /** The header is parsed twice: in Java, which must check without native code, and in C, which runs without Java. */
    @ParameterizedTest
    @MethodSource
    void agreesWithTheChecker(String name) throws IOException {
        try {
            List<Long> shape = NpyHeader.shapeOf(FIXTURES.resolve(name));
            assertThat(runtime.load(name, shape.size()).shape().asList()).isEqualTo(shape);
        } catch (UnreadableFileException refusal) {
            assertThatThrownBy(() -> runtime.load(name, 3))
                    .hasMessage("mg.load: cannot read '%s': %s\n  at %s", name, refusal.reason(), RuntimeHarness.SITE);
        }
    }

    @Test
    void refusesAnIntegerThatWouldBeRounded() {
        assertThatThrownBy(() -> runtime.load("rounded-int64.npy", 2))
                .hasMessageContaining(": -9007199254740993 at [0, 2] is an integer past 2^53");
        assertThatThrownBy(() -> runtime.load("rounded-uint64.npy", 1))
                .hasMessageContaining(": 18446744073709551615 at [1] is an integer past 2^53");
    }

    @Test
    void refusesAnotherRank() {
        assertThatThrownBy(() -> runtime.load("c-order.npy", 2))
                .hasMessageContaining("it has rank 3, and the program expects rank 2");
    }

    @Test
    void doesNotWaitForAPipe(@TempDir Path folder) throws Exception {
        String pipe = folder.resolve("pipe.npy").toString();
        assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();
        assertThatThrownBy(() -> runtime.load(pipe, 1)).hasMessageContaining("it is not a regular file");
    }
}
