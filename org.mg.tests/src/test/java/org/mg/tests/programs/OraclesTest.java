package org.mg.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Options;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.tests.programs.Comparison.Leeway;
import org.mg.tests.programs.Verdict.Kind;

/** The fuzzer finds a fault where there is one. */
class OraclesTest {
    private static RunOutput printing(String numbers) {
        return new RunOutput("[{\"shape\": [2], \"data\": [%s]}]\n".formatted(numbers.replace(' ', ',')), "");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            NONE,           0 2,     0 2,                 0 2,     SAME_BITS
            NONE,           0 2,     -0.0 2,              0 2,     DIFFERENCE
            NONE,           0 2,     0 2.000000000000001, 0 2,     DIFFERENCE
            ROUNDING,       0 2,     0 2.000000000000001, 0 2,     SAME_BUT_FOR_ROUNDING
            ROUNDING,       0 2,     0 2.00000001,        0 2,     DIFFERENCE
            ROUNDING,       0 2,     0 1,                 0 3,     SAME_WHERE_STABLE
            ROUNDING,       0 2,     1 1,                 0 3,     DIFFERENCE
            ROUNDING,       0 "nan", 0 "inf",             0 "nan", DIFFERENCE
            REORDERED_SUMS, 0 "nan", 0 "inf",             0 "nan", SAME_WHERE_STABLE
            REORDERED_SUMS, 0 2,     0 "nan",             0 2,     DIFFERENCE
            """)
    void onlyRoundingIsExcused(Leeway leeway, String expected, String actual, String jittered, Kind verdict) {
        assertThat(new Comparison(printing(expected), leeway, _ -> printing(jittered))
                        .with(printing(actual))
                        .kind())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            print [1, 2] + [1, 2, 3] # planted              | PLANTED_ERROR_FOUND
            print [1, 2] + [1, 2] # planted                 | PLANTED_ERROR_MISSED
            print [1, 2] + [1, 2, 3]                        | SOUND_PROGRAM_FAILED
            print take([1, 2], [2])                         | SOUND_PROGRAM_FAILED
            for i in range(2) {;print ones(i // 2) + [1, 2];} | SHAPE_CHECK_FAILED
            """)
    void theCheckerIsHeldToItsPromises(String program, Kind verdict, @TempDir Path folder) {
        try (Judge judge = new Judge(Folder.create(folder))) {
            assertThat(judge.on(new RandomProgram(program.replace(';', '\n'), true, false), Optional.empty())
                            .kind())
                    .isEqualTo(verdict);
        }
    }

    /** The order of the sum decides whether the mean of equal numbers is exactly that number. */
    @ParameterizedTest
    @ValueSource(strings = {"mean(sqrt(equal - mean(equal, 2)), 2)", "equal[0, 1] == mean(equal[0, 1])"})
    void roundingAmongEqualElementsIsExcused(String value, @TempDir Path folder) {
        String program = "let equal = uniform(2, 2, 4, 13) @ broadcast(1.697265625, 13, 61)\nprint " + value;
        Options unfolded = new Options(0, false, false, false, true, Cpu.PORTABLE, Gpu.SM_80);

        try (Judge judge = new Judge(Folder.create(folder))) {
            assertThat(judge.on(
                            new RandomProgram(program, true, false),
                            Optional.of(new Setup(Placement.CPU, unfolded, 2))))
                    .isEqualTo(Verdict.of(Kind.SAME_WHERE_STABLE));
        }
    }

    @Test
    void shrinkingKeepsWhatMatters() {
        String program = """
                let a = ones(3)
                for i in range(2) {
                  let a = tanh(a + erf(sum(a) * i))
                }
                print a
                """;
        assertThat(Shrinker.shrink(program, Instant.MAX, text -> text.contains("erf(")))
                .isEqualTo("  let a = erf(2)\n");
    }

    @Test
    void aLongProgramShrinksInFewTries() {
        String filler = "let a = a + 1\n".repeat(800);
        AtomicInteger tries = new AtomicInteger();

        String shrunk = Shrinker.shrink(filler + "print erf(a)\n" + filler, Instant.MAX, text -> {
            tries.incrementAndGet();
            return text.contains("erf(");
        });

        assertThat(shrunk).isEqualTo("print erf(a)\n");
        assertThat(tries).hasValueLessThan(100);
    }

    @Test
    void shrinkingEndsAtItsDeadline() {
        String program = "print 1\n".repeat(8);

        assertThat(Shrinker.shrink(program, Instant.MIN, _ -> true)).isEqualTo(program);
    }
}
