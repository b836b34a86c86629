package org.mg.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.gpu.Dim3;

/**
 * Kernels of NVIDIA's CUTLASS and CUB, compiled by nvcc. Right answers here show that the simulator lays out a tensor core's
 * operands, and runs cp.async and shuffles, as NVIDIA does, and not merely as our own generator expects.
 */
@Tag("peers")
class LibraryKernelsTest {
    private static final int M = 70;
    private static final int N = 75;
    private static final int K = 83;
    private static final Map<String, String> PTX = new HashMap<>();

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException, InterruptedException {
        Path toolkit = Path.of(System.getProperty("mg.nvcc"));
        Path source = Files.writeString(folder.resolve("libraries.cu"), Bench.resource("libraries.cu"));
        for (String architecture : List.of("sm_80", "sm_90")) {
            Path ptx = folder.resolve(architecture + ".ptx");
            Process nvcc = new ProcessBuilder(
                            toolkit.resolve("bin/nvcc").toString(),
                            "--ptx",
                            "--expt-relaxed-constexpr",
                            "-DNDEBUG",
                            "-I" + toolkit.resolve("include"),
                            "-arch=" + architecture,
                            source.toString(),
                            "-o",
                            ptx.toString())
                    .redirectErrorStream(true)
                    .start();
            String complaints = new String(nvcc.getInputStream().readAllBytes(), UTF_8);
            assertThat(nvcc.waitFor()).as(complaints).isZero();
            PTX.put(architecture, Files.readString(ptx));
        }
    }

    /** Whole numbers, so that every order of summing is exact. */
    private static double[] numbers(int count, long seed) {
        return new Random(seed).ints(count, -99, 100).asDoubleStream().toArray();
    }

    private static double[] multiply(String ptx, double[] a, double[] b) {
        Bench bench = new Bench(ptx);
        long c = bench.device.allocate((long) M * N * Double.BYTES);
        bench.launch("product", new Dim3(2, 2, 1), Dim3.of(128), bench.upload(a), bench.upload(b), c, M, N, K);
        return bench.doubles(c, M * N);
    }

    @ParameterizedTest
    @CsvSource({"sm_80,m8n8k4", "sm_90,m16n8k4"})
    void cutlassMultipliesOnTensorCores(String architecture, String instruction) {
        double[] a = numbers(M * K, 1);
        double[] b = numbers(K * N, 2);

        assertThat(PTX.get(architecture)).contains("mma.sync.aligned." + instruction, "cp.async.wait_group");
        assertThat(multiply(PTX.get(architecture), a, b))
                .containsExactly(
                        IntStream.range(0, M * N)
                                .mapToDouble(i -> IntStream.range(0, K)
                                        .mapToDouble(k -> a[i / N * K + k] * b[k * N + i % N])
                                        .sum())
                                .toArray(),
                        within(0.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "cp.async.wait_group 2;"})
    void aMissingOrWeakerWaitIsARace(String replacement) {
        String ptx = PTX.get("sm_80").replace("cp.async.wait_group 1;", replacement);

        assertThatThrownBy(() -> multiply(ptx, numbers(M * K, 1), numbers(K * N, 2)))
                .hasMessageContaining("races with a cp.async that has not been waited for");
    }

    @Test
    void cubSumsAndScansABlock() {
        Bench bench = new Bench(PTX.get("sm_80"));
        double[] values = numbers(512, 3);
        long in = bench.upload(values);
        long out = bench.device.allocate(256L * Double.BYTES);

        bench.launch("sum", 2, 256, in, out);
        assertThat(bench.doubles(out, 2))
                .containsExactly(
                        Arrays.stream(values, 0, 256).sum(),
                        Arrays.stream(values, 256, 512).sum());

        bench.launch("scan", 1, 256, in, out);
        Arrays.parallelPrefix(values, Double::sum);
        assertThat(bench.doubles(out, 256)).containsExactly(Arrays.copyOf(values, 256));
    }
}
