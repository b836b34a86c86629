package org.mg.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.Fault;
import org.mg.gpu.Fault.Cause;

/** Each fault in what nvcc made of faulty.cu is reported, with its thread and line. */
class FaultyKernelsTest {
    private static final List<String> SOURCE =
            Bench.resource("faulty.cu").lines().toList();

    private final Bench bench = new Bench(Bench.resource("faulty.ptx"));
    private final long in = bench.upload(Bench.counting(64));
    private final long out = bench.device.allocate(128 * 8);

    private static Optional<Integer> lineMarked(String mark) {
        return IntStream.range(0, SOURCE.size())
                .filter(index -> SOURCE.get(index).matches(".*// " + mark + "\\b.*"))
                .mapToObj(index -> index + 1)
                .findFirst();
    }

    private static Optional<Integer> line(Fault.Place place) {
        return place.source().map(Fault.Position::line);
    }

    private DeviceException failure(String kernel) {
        return catchThrowableOfType(DeviceException.class, () -> bench.launch(kernel, 2, 64, in, out));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            past_the_end                 | OUT_OF_BOUNDS     | 1 | 63 | read of 8 bytes at offset 512 of an allocation
            before_the_start             | OUT_OF_BOUNDS     | 0 | 0  | write of 8 bytes at offset -8
            past_a_shared_array          | OUT_OF_BOUNDS     | 0 | 40 | first (shared, 320 bytes)
            past_a_local_array           | OUT_OF_BOUNDS     | 0 | 8  | (local, 64 bytes)
            misaligned_pair              | MISALIGNED        | 0 | 1  | 16 bytes at offset 8
            uninitialised_global         | UNINITIALISED     | 0 | 0  | (global, 1024 bytes)
            shared_from_an_earlier_block | UNINITIALISED     | 1 | 0  | a write or a barrier is missing
            read_after_write             | RACE              | 0 | 32 | races with a write by another thread
            write_after_read             | RACE              | 0 | 40 | races with a read by another thread
            write_by_the_first_reader    | RACE              | 0 | 0  | races with a read by another thread
            lanes_in_lockstep            | RACE              | 0 | 0  | no barrier between them
            warp_barrier_for_a_block     | RACE              | 0 | 32 | no barrier between them
            warp_barrier_for_half        | RACE              | 0 | 0  | no barrier between them
            blocks_write_alike           | RACE              | 1 | 0  | races with a write by another block
            block_reads_anothers         | RACE              | 1 | 0  | races with a write by another block
            block_overwrites_input       | RACE              | 1 | 0  | races with a read by another block
            stale_cache                  | RACE              | 0 | 0  | non-coherent cache
            plain_read_among_atomics     | RACE              | 0 | 0  | races with a write
            barrier_for_some_lanes       | DIVERGENT_BARRIER | 0 | 1  | thread (0, 0, 0) ended without reaching it
            barrier_for_one_warp         | DIVERGENT_BARRIER | 0 | 32 | thread (0, 0, 0) ended without reaching it
            barrier_for_each_warp        | DIVERGENT_BARRIER | 0 | 32 | waits at a different one
            shuffle_from_absent_lane     | DIVERGENT_SHUFFLE | 0 | 15 | reads from lane 16
            shuffle_outside_its_mask     | DIVERGENT_SHUFFLE | 0 | 16 | not in its own member mask
            shuffle_against_barrier      | DIVERGENT_SHUFFLE | 0 | 0  | wait elsewhere
            divides_by_zero              | DIVISION_BY_ZERO  | 0 | 5  | divided by zero
            traps                        | TRAP              | 0 | 33 | trap
            """)
    void isReported(String kernel, Cause cause, int block, int thread, String words) {
        DeviceException failure = failure(kernel);
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.kind()).isEqualTo(DeviceException.Kind.KERNEL_FAULT);

        Fault fault = failure.fault().orElseThrow();
        assertThat(fault.cause()).as("%s", fault).isEqualTo(cause);
        assertThat(fault.kernel()).isEqualTo(kernel);
        assertThat(fault.place().block()).as("%s", fault).isEqualTo(new Dim3(block, 0, 0));
        assertThat(fault.place().thread()).as("%s", fault).isEqualTo(new Dim3(thread, 0, 0));
        assertThat(line(fault.place())).as("%s", fault).isPresent().isEqualTo(lineMarked(kernel));
        assertThat(fault.other().flatMap(FaultyKernelsTest::line)).isEqualTo(lineMarked("before " + kernel));
    }

    @Test
    void theMessageNamesBothSidesOfARace() {
        assertThat(failure("block_reads_anothers")
                        .getMessage()
                        .replaceAll("\\d+(?=:\\d+,)|\\d+(?=, PTX)|(?<=line )\\d+", "N"))
                .isEqualTo("""
                        a read of 8 bytes at offset 0 of an allocation (global, 1024 bytes) races with a write by \
                        another block of the launch
                          in kernel block_reads_anothers, block (1, 0, 0), thread (0, 0, 0), at faulty.cu:N:N, PTX line N
                          the other is block (0, 0, 0), thread (0, 0, 0), at faulty.cu:N:N, PTX line N""");
    }

    @Test
    void freedMemoryIsNotHandedOutAgainAtOnce() {
        bench.device.free(in);
        bench.upload(Bench.counting(64));
        assertThat(failure("past_the_end").fault().map(Fault::cause)).contains(Cause.USE_AFTER_FREE);
    }

    @Test
    void theDeviceWorksAfterAFault() {
        assertThat(failure("shuffle_against_barrier")).isNotNull();
        bench.launch("blocks_write_alike", 1, 64, in, out);
        assertThat(bench.doubles(out, 64)).isEqualTo(Bench.counting(64));
    }

    @Test
    void aProductNeedsEachOfItsBarriers() {
        String ptx = Bench.resource("sound.ptx");
        List<MatchResult> barriers = Pattern.compile("bar\\.sync\\s+0;")
                .matcher(ptx)
                .region(ptx.indexOf(".entry product"), ptx.indexOf(".entry row_sums"))
                .results()
                .toList();
        assertThat(barriers)
                .map(barrier -> {
                    Bench broken = new Bench(ptx.substring(0, barrier.start()) + ptx.substring(barrier.end()));
                    long a = broken.upload(Bench.counting(1024));
                    long c = broken.device.allocate(8192);
                    DeviceException failure = catchThrowableOfType(
                            DeviceException.class,
                            () -> broken.launch("product", new Dim3(2, 2, 1), new Dim3(16, 16, 1), a, a, c, 32));
                    return failure.fault().orElseThrow().cause();
                })
                .containsExactly(Cause.RACE, Cause.RACE);
    }
}
