package org.mg.tests.mlir;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.support.Run;

/** Upstream's {@code linalg.generic} can say much that the language cannot, and must mean what its plain loops do. */
class NestsFuzzTest {
    private static final int NESTS_IN_A_FILE = 12;
    private static final List<String> FLAGS =
            List.of("-O0", "--device sim", "-O0 --no-fuse --cpu x86-64", "-O1 --strict-fp");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    static LongStream seeds() {
        Long seconds = Long.getLong("mg.fuzz.seconds");
        long start = System.nanoTime();
        return seconds == null
                ? LongStream.range(0, FLAGS.size())
                : LongStream.iterate(
                        Long.getLong("mg.fuzz.seed", 0),
                        _ -> System.nanoTime() - start < seconds * 5e8,
                        seed -> seed + 1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNestComputesWhatItsLoopsDo(long seed) throws IOException {
        List<RandomNests> nests = IntStream.range(0, NESTS_IN_A_FILE)
                .mapToObj(i -> new RandomNests(seed * NESTS_IN_A_FILE + i))
                .toList();
        String text = IntStream.range(0, nests.size())
                        .mapToObj(i -> nests.get(i).function("f" + i))
                        .collect(joining())
                + IntStream.range(0, nests.size())
                        .mapToObj(i -> "  call @f" + i + "() : () -> ()\n")
                        .collect(joining("", "func.func @main() {\n", "  return\n}\n"));
        Path file = Files.writeString(folder.resolve(seed + ".mlir"), text);
        String flags = FLAGS.get((int) (seed % FLAGS.size())) + " --no-fold --no-cache";

        List<double[]> actual = Run.file(file, flags).succeeded().tensors();
        List<double[]> expected =
                nests.stream().flatMap(nest -> nest.expected().stream()).toList();
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(actual.get(i))
                    .as("printed tensor %d of %s with %s", i, file, flags)
                    .containsExactly(expected.get(i), within(0.0));
        }
    }
}
