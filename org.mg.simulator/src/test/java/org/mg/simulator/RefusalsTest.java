package org.mg.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.gpu.DeviceException;
import org.mg.gpu.DeviceException.Kind;
import org.mg.gpu.Dim3;

/** What the simulator will not take from the host: modules, launches and addresses. */
class RefusalsTest {
    private static void assertFails(Kind kind, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        DeviceException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            frobnicate.b32 %r0;                     | it does not know the instruction frobnicate.b32
            add.rz.f64 %d0, %d1, %d2;               | it does not know the instruction add.rz.f64
            add.sat.s32 %r0, %r1, %r2;              | it does not know the instruction add.sat.s32
            ex2.approx.f32 %r0, %r1;                | it does not know the instruction ex2.approx.f32
            ld.acquire.gpu.u32 %r0, [%out];         | it does not know the instruction ld.acquire.gpu.u32
            ld.shared.nc.u32 %r0, [%out];           | it does not know the instruction ld.shared.nc.u32
            ld.shared::cluster.u32 %r0, [%out];     | it does not know the instruction ld.shared::cluster.u32
            add.s32 %r0, %r1;                       | in add.s32, the number of operands is 2 instead of 3
            bar.sync 0, 64;                         | in bar.sync, the number of operands is 2 instead of 1
            add.s32 %r4, %r1, 1;                    | in add.s32, %r4 is unknown
            mov.u64 %d0, %clock64;                  | in mov.u64, %clock64 is unknown
            mov.u32 1, %r1;                         | in mov.u32, a destination must be a register
            ld.v2.f64 %d0, [%out];                  | in ld.v2.f64, operand 1 has the wrong number of elements
            ld.param.u64 %d0, [out+8];              | in ld.param.u64, the access is misaligned, or outside out
            bra nowhere;                            | in bra, the label nowhere is unknown
            call.uni missing, ();                   | in call.uni, only a .func that this module defines
            mov.u32 %r0, 12z;                       | expected a number, but found '12z'
            .reg .f16 %x;                           | expected a type that it knows, but found '.f16'
            .shared .b8 s[49153]; mov.u64 %d0, s;   | the kernel needs 49153 bytes of shared memory, and CUDA allows 49152
            """)
    void aStatementIsRefusedWithItsLine(String statement, String words) {
        assertFails(Kind.REFUSED, "PTX line 10: " + words, () -> new Bench(Bench.kernel("ret;\n" + statement)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .extern .shared .b8 dynamic[];                    | nothing can be .extern
            .func f() { call f; } .entry k() { call f; }      | recursion
            .entry k() { ret; } .entry k() { ret; }           | k is defined twice
            .entry k() { ret;                                 | the text ends
            """)
    void aModuleIsRefused(String text, String words) {
        assertFails(Kind.REFUSED, words, () -> new Bench(Bench.HEADER + text));
    }

    @Test
    void damagedTextLoadsOrIsRefused() {
        String ptx = Bench.resource("sound.ptx");
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 200; round++) {
            int cut = random.nextInt(ptx.length() - 40);
            try (Simulator device = new Simulator()) {
                device.load(ptx.substring(0, cut) + ptx.substring(cut + random.nextInt(40)));
            } catch (DeviceException e) {
                assertThat(e).hasMessageStartingWith("the simulator refuses PTX line ");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void aFileNameSurvivesEscapesAndWindowsLineEnds() {
        String ptx =
                Bench.kernel(".loc 1 7 3\ntrap;") + ".file 1 \"my work\" \"gr\\303\\266\\303\\237e \\\"θ\\\".mg\"\n";
        Bench bench = new Bench("\ufeff" + ptx.replace("\n", "\r\n"));
        assertFails(Kind.KERNEL_FAULT, "at my work/größe \"θ\".mg:7:3, PTX line 10", () -> bench.launch("k", 1, 1, 0L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                            | 0 | 1     | 1    | 1  | 1  | the grid (0, 1, 1) is empty
                            | 1 | 1     | 1    | 0  | 1  | the block (1, 0, 1) is empty
                            | 1 | 65536 | 1    | 1  | 1  | the grid (1, 65536, 1) is outside CUDA's limit
                            | -1 | 1    | 1    | 1  | 1  | the grid (-1, 1, 1) is outside CUDA's limit
                            | 1 | 1     | 1    | 1  | 65 | the block (1, 1, 65) is outside CUDA's limit
                            | 1 | 1     | 33   | 32 | 1  | more than the 1024 threads
            .maxntid 16, 4  | 1 | 1     | 65   | 1  | 1  | more than the 64 threads
            .reqntid 16, 4  | 1 | 1     | 64   | 1  | 1  | .reqntid demands (16, 4, 1)
            """)
    void aLaunchIsRefused(String directive, int gridX, int gridY, int x, int y, int z, String words) {
        Bench bench = new Bench(Bench.HEADER + ".entry k() " + (directive == null ? "" : directive) + " { ret; }");
        bench.launch("k", new Dim3(1, 65_535, 1), new Dim3(16, 4, 1));
        assertFails(Kind.REFUSED, words, () -> bench.launch("k", new Dim3(gridX, gridY, 1), new Dim3(x, y, z)));
    }

    @Test
    void aLaunchNeedsItsKernelAndParameters() {
        Bench bench = new Bench(Bench.kernel("ret;"));
        assertFails(Kind.REFUSED, "no kernel named other", () -> bench.launch("other", 1, 1));
        assertFails(Kind.REFUSED, "cannot launch k: parameter 1 is missing", () -> bench.launch("k", 1, 1));
    }

    @Test
    void copiesAreCheckedAndCarryWhatIsUninitialised() {
        Bench bench = new Bench(Bench.HEADER);
        long half = bench.device.allocate(16);
        long copy = bench.upload(1, 2);
        bench.device.copyToDevice(half, MemorySegment.ofArray(new int[] {7, 8, 9}));
        bench.device.copyWithinDevice(copy, half, 16);

        assertThat(bench.ints(copy, 3)).containsExactly(7, 8, 9);
        assertFails(
                Kind.REFUSED,
                "at offset 12 of an allocation (global, 16 bytes) finds uninitialised",
                () -> bench.ints(copy, 4));
        assertFails(Kind.REFUSED, "out of bounds", () -> bench.ints(copy, 5));
        assertFails(Kind.REFUSED, "no global memory is there", () -> bench.ints(0, 1));
        assertFails(Kind.REFUSED, "never allocated", () -> bench.device.free(copy + 8));
        bench.device.free(copy);
        assertThat(bench.device.liveAllocations()).isOne();
        assertFails(Kind.REFUSED, "has been freed", () -> bench.ints(copy, 1));
        assertFails(Kind.REFUSED, "freed before", () -> bench.device.free(copy));
    }

    @Test
    void memoryRunsOutAndComesBack() {
        try (Simulator device = new Simulator(1000)) {
            for (int round = 0; round < 70_000; round++) {
                device.free(device.allocate(600));
            }
            assertThat(device.allocate(600) % 256).isZero();
            assertThat(device.allocate(0)).isZero();
            assertFails(Kind.OUT_OF_MEMORY, "600 of 1000 in use", () -> device.allocate(600));
        }
        assertFails(Kind.OUT_OF_MEMORY, "out of memory", () -> new Simulator(Long.MAX_VALUE).allocate(1L << 38));
    }
}
