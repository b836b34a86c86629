package org.mg.simulator;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM compiles operations.c for the CPU and to PTX, and the simulator gives the CPU's bits. */
class CompiledCodeTest {
    private static final int CASES = 4096;
    private static final int ROOM = 512;
    private static final long[] INPUTS = inputs();

    @TempDir
    static Path folder;

    private static long[] expected;

    /** Every pair of awkward values with a random third, then random bits, small integers and ordinary reals. */
    private static long[] inputs() {
        Random random = new Random(1);
        long[] awkward = LongStream.concat(
                        LongStream.of(
                                0,
                                1,
                                2,
                                -1,
                                -2,
                                127,
                                128,
                                32_767,
                                32_768,
                                65_535,
                                0x7fffffff,
                                1L << 31,
                                0xffffffffL,
                                1L << 32,
                                (1L << 53) + 1,
                                Long.MAX_VALUE,
                                Long.MIN_VALUE,
                                Long.MIN_VALUE + 1025,
                                (1L << 62) + (1L << 38) + 1),
                        DoubleStream.of(
                                        0.5,
                                        -0.5,
                                        1,
                                        1.5,
                                        2.5,
                                        -2.5,
                                        0x1p31,
                                        0x1p63,
                                        0x1.8p63,
                                        0x1p-1022,
                                        0x1p-140,
                                        1e300,
                                        Double.POSITIVE_INFINITY,
                                        Double.NEGATIVE_INFINITY,
                                        Double.NaN)
                                .mapToLong(Double::doubleToRawLongBits))
                .toArray();
        long[] inputs = new long[3 * CASES];
        Arrays.setAll(inputs, index -> {
            int pair = index / 3;
            if (pair < awkward.length * awkward.length && index % 3 < 2) {
                return awkward[index % 3 == 0 ? pair / awkward.length : pair % awkward.length];
            }
            return switch (random.nextInt(3)) {
                case 0 -> random.nextLong();
                case 1 -> random.nextLong() >> random.nextInt(64);
                default -> Double.doubleToRawLongBits(Math.scalb(random.nextGaussian(), random.nextInt(40)));
            };
        });
        // Machines differ on signalling NaNs.
        Arrays.setAll(
                inputs, i -> Double.isNaN(Double.longBitsToDouble(inputs[i])) ? inputs[i] | (1L << 51) : inputs[i]);
        return inputs;
    }

    private static void llvm(String tool, String arguments) throws IOException, InterruptedException {
        String home = System.getProperty("mg.llvm");
        ProcessBuilder command = new ProcessBuilder(Path.of(home, tool).toString());
        command.directory(folder.toFile())
                .redirectErrorStream(true)
                .command()
                .addAll(List.of(arguments.split(" ", -1)));
        command.environment().put("LD_LIBRARY_PATH", home);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @BeforeAll
    static void runOnTheCpu() throws Throwable {
        Files.writeString(folder.resolve("operations.c"), Bench.resource("operations.c"));
        llvm("clang", "-c -O1 -fPIC -ffp-contract=off operations.c");
        llvm("lld", "-flavor gnu -shared operations.o -o operations.so");
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(JAVA_LONG, (long) CASES * ROOM);
            Linker.nativeLinker()
                    .downcallHandle(
                            SymbolLookup.libraryLookup(folder.resolve("operations.so"), arena)
                                    .findOrThrow("run"),
                            FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_INT, JAVA_INT))
                    .invoke(arena.allocateFrom(JAVA_LONG, INPUTS), out, ROOM, CASES);
            expected = out.toArray(JAVA_LONG);
        }
        assertThat(expected[ROOM - 1]).as("room to spare").isZero();
        assertThat(expected[ROOM - 64 + 1]).as("results").isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O1 -g", "-O2 -gline-directives-only", "-O3"})
    void theSimulatorAgrees(String flags) throws IOException, InterruptedException {
        llvm(
                "clang",
                "-S --target=nvptx64-nvidia-cuda -march=sm_80 -nogpulib -ffp-contract=off -fno-math-errno"
                        + " -mllvm -nvptx-fma-level=0 operations.c -o operations.ptx " + flags);
        Bench bench = new Bench(Files.readString(folder.resolve("operations.ptx")));
        long out = bench.upload(new double[CASES * ROOM]);
        bench.launch("run", CASES / 128, 128, bench.upload(MemorySegment.ofArray(INPUTS)), out, ROOM);

        long[] actual = bench.longs(out, CASES * ROOM);
        int wrong = Arrays.mismatch(actual, expected);
        if (wrong >= 0) {
            int first = wrong / ROOM * 3;
            fail(
                    "result %d, from line %d, is %x instead of %x for %x, %x, %x",
                    wrong % ROOM / 2,
                    expected[wrong | 1],
                    actual[wrong],
                    expected[wrong],
                    INPUTS[first],
                    INPUTS[first + 1],
                    INPUTS[first + 2]);
        }
    }
}
