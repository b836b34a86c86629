package org.mg.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.simulator.Bench.counting;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mg.gpu.Dim3;
import org.mg.simulator.KernelStatistics.Global;
import org.mg.simulator.KernelStatistics.Shared;

/** What nvcc made of sound.cu gives the known answers and counts, and draws no report. */
class SoundKernelsTest {
    private final Bench bench = new Bench(Bench.resource("sound.ptx"));
    private final long out = bench.device.allocate(1 << 16);

    private static double[] table(int count, IntToDoubleFunction element) {
        return IntStream.range(0, count).mapToDouble(element).toArray();
    }

    private static int[] perLane(IntUnaryOperator... rows) {
        return Stream.of(rows)
                .flatMapToInt(row -> IntStream.range(0, 32).map(row))
                .toArray();
    }

    @Test
    void aGridStrideLoopFusesItsMultiplyAndAdd() {
        double[] x = new Random(1).doubles(1000).toArray();
        long y = bench.upload(table(1000, i -> -0.1 * x[i]));
        bench.launch("axpy", 3, 96, 0.1, bench.upload(x), y, 1000);

        assertThat(bench.doubles(y, 1000)).isEqualTo(table(1000, i -> Math.fma(0.1, x[i], -0.1 * x[i])));
        assertThat(bench.statistics().globalRead()).isEqualTo(new Global(16_000, 500, 500));
        assertThat(bench.statistics().globalWritten()).isEqualTo(new Global(8000, 250, 250));
        assertThat(bench.statistics().multiplyAdds()).isEqualTo(1000);
    }

    @Test
    void vectorsMoveInAPartialWarp() {
        bench.launch("swap_pairs", 1, 35, bench.upload(counting(70)), out);
        assertThat(bench.doubles(out, 70)).isEqualTo(table(70, i -> i ^ 1));
    }

    @Test
    void aStrideWastesSectorsAndABroadcastDoesNot() {
        long in = bench.upload(counting(128));
        bench.launch("gather", 1, 32, in, out, 4);
        assertThat(bench.statistics().globalRead()).isEqualTo(new Global(256, 32, 8));
        assertThat(bench.statistics().globalRead().coalescing()).isEqualTo(0.25);

        bench.launch("gather", 1, 32, in, out, 0);
        assertThat(bench.statistics().globalRead()).isEqualTo(new Global(512, 33, 9));
        assertThat(KernelStatistics.table(bench.device.statistics()).replaceAll(" +", " "))
                .startsWith("Counts from the simulator (not timings):\n")
                .endsWith("\ngather 2 512 512 49 51% 0 0 0 0\ntotal 2 512 512 49 51% 0 0 0 0\n");
    }

    @Test
    void gridsAndBlocksHaveThreeDimensions() {
        bench.launch("coordinates", new Dim3(2, 3, 4), new Dim3(5, 3, 7), out);
        assertThat(bench.ints(out, 2520)).isEqualTo(IntStream.range(0, 2520).toArray());
    }

    @Test
    void aTransposeCoversRaggedEdges() {
        bench.launch(
                "transpose_padded",
                new Dim3(3, 2, 1),
                new Dim3(32, 8, 1),
                bench.upload(counting(45 * 70)),
                out,
                45,
                70);
        assertThat(bench.doubles(out, 45 * 70)).isEqualTo(table(45 * 70, i -> i % 45 * 70 + i / 45));
        assertThat(bench.statistics().sharedRead()).isEqualTo(new Shared(3150, 25_200, 0));
    }

    @Test
    void aTileWithoutPaddingHasBankConflicts() {
        bench.launch("transpose_unpadded", Dim3.of(1), new Dim3(32, 8, 1), bench.upload(counting(1024)), out, 32, 32);
        // Each half of each of the 32 column reads takes 16 passes in place of one.
        assertThat(bench.statistics().sharedRead().bankConflicts()).isEqualTo(32 * 2 * 15);
        assertThat(bench.statistics().sharedWritten().bankConflicts()).isZero();
    }

    @Test
    void aTiledProductIsExact() {
        int n = 48;
        double[] a = new Random(2).doubles((long) n * n).toArray();
        double[] b = new Random(3).doubles((long) n * n).toArray();
        bench.launch("product", new Dim3(3, 3, 1), new Dim3(16, 16, 1), bench.upload(a), bench.upload(b), out, n);

        assertThat(bench.doubles(out, n * n)).isEqualTo(table(n * n, i -> {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum = Math.fma(a[i / n * n + k], b[k * n + i % n], sum);
            }
            return sum;
        }));
        long multiplyAdds = (long) n * n * n;
        assertThat(bench.statistics().multiplyAdds()).isEqualTo(multiplyAdds);
        assertThat(bench.statistics().sharedRead().values()).isEqualTo(2 * multiplyAdds);
        assertThat(bench.statistics().globalRead().bytes()).isEqualTo(2 * multiplyAdds * 8 / 16);
    }

    @Test
    void shufflesSumRows() {
        bench.launch("row_sums", 3, 96, bench.upload(counting(3 * 201)), out, 201);
        assertThat(bench.doubles(out, 3)).isEqualTo(table(3, row -> 201 * (201.0 * row + 100)));
    }

    @Test
    void shufflesAndVotesKeepToTheirSegments() {
        bench.launch("lanes", 1, 32, out);
        assertThat(bench.ints(out, 7 * 32))
                .isEqualTo(perLane(
                        lane -> lane % 8 < 3 ? lane : lane - 3,
                        lane -> lane % 8 > 4 ? lane : lane + 3,
                        lane -> lane ^ 5,
                        lane -> lane < 16 ? 2 : 18,
                        _ -> 0x11111111,
                        _ -> 2,
                        lane -> lane < 8 ? 7 : -1));
    }

    @Test
    void aWarpBarrierOrdersItsLanes() {
        bench.launch("warp_sum", 1, 32, out);
        assertThat(bench.ints(out, 1)).containsExactly(496);
    }

    @Test
    void lanesDivergeInACallAndReconvergeAfterIt() {
        bench.launch("collatz", 1, 32, out);
        assertThat(bench.ints(out, 27))
                .startsWith(0, 1, 7, 2, 5, 8, 16, 3, 19, 6)
                .endsWith(111);
        assertThat(bench.statistics().globalWritten()).isEqualTo(new Global(128, 4, 4));
    }

    @Test
    void moduleVariablesAreInitialisedAndOutliveALaunch() {
        bench.launch("module_variables", 1, 4, out);
        bench.launch("module_variables", 1, 4, out);
        assertThat(bench.doubles(out, 5)).containsExactly(1, -2, 0.5, 0, 42);
    }

    @Test
    void eachThreadHasItsOwnLocalArray() {
        double[] rows = new Random(4).doubles(40 * 13).toArray();
        long address = bench.upload(rows);
        bench.launch("sort_rows", 1, 40, address, 13);
        IntStream.range(0, 40).forEach(row -> Arrays.sort(rows, 13 * row, 13 * row + 13));
        assertThat(bench.doubles(address, rows.length)).isEqualTo(rows);
    }

    @Test
    void atomicUpdatesDoNotRace() {
        long counts = bench.upload(MemorySegment.ofArray(new int[3]));
        bench.launch("histogram", 5, 100, counts);
        assertThat(bench.ints(counts, 3)).containsExactly(170, 165, 165);
    }

    @Test
    void neighbouringBytesDoNotRace() {
        byte[] bytes = {1, -2, 3, -4, 5};
        long address = bench.upload(MemorySegment.ofArray(bytes));
        bench.launch("reverse_bytes", 1, 5, address, out);
        bench.device.copyFromDevice(MemorySegment.ofArray(bytes), address);
        assertThat(bytes).containsExactly(5, -4, 3, -2, 1);
        assertThat(bench.ints(out, 5)).containsExactly(5, -4, 3, -2, 1);
    }

    @Test
    void aGenericAddressFindsItsSpace() {
        bench.launch("either_space", 1, 32, bench.upload(counting(32)), out);
        assertThat(bench.doubles(out, 32)).isEqualTo(table(32, i -> i % 2 == 0 ? i : -i));
        assertThat(bench.statistics().sharedRead().values()).isEqualTo(16);
        assertThat(bench.statistics().globalRead().bytes()).isEqualTo((32 + 16) * 8);
    }
}
