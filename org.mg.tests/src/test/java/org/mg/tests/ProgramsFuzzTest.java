package org.mg.tests;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ProgramsFuzzTest {
    static LongStream seeds() {
        Long seconds = Long.getLong("mg.fuzz.seconds");
        long end = System.nanoTime() + (seconds == null ? 0 : seconds * 500_000_000);
        return seconds == null
                ? LongStream.range(0, 16)
                : LongStream.iterate(Long.getLong("mg.fuzz.seed", 0), _ -> System.nanoTime() < end, seed -> seed + 1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCompilerAgreesWithTheInterpreter(long seed) {
        Run.assertAgreesWithReference(
                RandomProgram.of(seed),
                List.of("-O0", "-O0 --no-fuse --no-fold", "-O0 --cpu x86-64", "-O1")
                        .get((int) (seed % 4)));
    }

    @Tag("peers")
    @ParameterizedTest
    @MethodSource("seeds")
    void theGpusKernelsAgreeWithTheInterpreter(long seed) {
        Run.assertAgreesWithReference(
                RandomProgram.of(seed),
                "--device sim --no-fold "
                        + List.of("", "--index-bits 32", "--kernel-abi descriptor")
                                .get((int) (seed % 3)));
    }
}
