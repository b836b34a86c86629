package org.mg.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mg.dsl.shape.ElementType;
import org.mg.tests.programs.Verdict.Kind;

class ProgramsFuzzTest {
    private static final Path FOLDER = Path.of("target", "fuzz");

    @Tag("slow")
    @Test
    void compiledProgramsAgreeWithTheInterpreter() {
        compare(RandomProgram::of, ElementType.F64, 32);
    }

    @Tag("slow")
    @Test
    void soDoTheyInF32() {
        compare(RandomProgram::of, ElementType.F32, 24);
    }

    @Tag("slow")
    @Test
    void soDoLongOnes() {
        compare(RandomProgram::unrolled, ElementType.F64, 4);
    }

    private static void compare(LongFunction<RandomProgram> programs, ElementType precision, int fixedCount) {
        try (Campaign campaign = new Campaign(FOLDER)) {
            seeds(campaign, fixedCount).forEach(seed -> campaign.compare(seed, programs.apply(seed), precision));
            System.out.println(campaign.tally());
            assertThat(campaign.faults()).isEmpty();
            assertThat(campaign.count(Kind.SAME_BITS)).isPositive();
        }
    }

    private static LongStream seeds(Campaign campaign, int fixedCount) {
        Long seconds = Long.getLong("mg.fuzz.seconds");
        if (seconds == null) {
            return untilAFault(campaign, 0, fixedCount);
        }
        Instant end = Instant.now().plusSeconds(seconds / 3);
        return LongStream.iterate(
                Long.getLong("mg.fuzz.seed", 0), _ -> Instant.now().isBefore(end), seed -> seed + 1);
    }

    /** A fault may show in most programs, and shrinking them all would take long. */
    private static LongStream untilAFault(Campaign campaign, long from, long to) {
        return LongStream.range(from, to).takeWhile(_ -> campaign.faults().isEmpty());
    }

    /** This needs no compiler, so it can afford more programs. */
    @Test
    void theCheckerRefusesWhatWouldFailAndNothingElse() {
        try (Campaign campaign = new Campaign(FOLDER)) {
            untilAFault(campaign, 100, 250).forEach(campaign::interpret);
            assertThat(campaign.faults()).isEmpty();
            assertThat(campaign.count(Kind.PLANTED_ERROR_FOUND)).isGreaterThan(3);
            assertThat(campaign.count(Kind.INTERPRETED)).isGreaterThan(100);
        }
    }
}
