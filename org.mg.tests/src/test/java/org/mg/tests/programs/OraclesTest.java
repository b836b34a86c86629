package org.mg.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Options;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.library.NativeLibrary;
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
        assertThat(new Comparison(printing(expected), Tolerance.of(ElementType.F64), leeway, _ -> printing(jittered))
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
        Options unfolded = new Options(0, false, false, false, true, Cpu.host().plainest(), Gpu.SM_80);

        try (Judge judge = new Judge(Folder.create(folder))) {
            assertThat(judge.on(
                            new RandomProgram(program, true, false),
                            Optional.of(new Setup(Placement.CPU, unfolded, 2))))
                    .isEqualTo(Verdict.of(Kind.SAME_WHERE_STABLE));
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0 2, 0 2.00005, 0 2,             SAME_BUT_FOR_ROUNDING
            0 2, 0 2.001,   0 2.000004,      DIFFERENCE
            0 2, 0.01 2,    0.000002 2,      DIFFERENCE
            0 2, 0 2.001,   0 2.0005,        SAME_WHERE_STABLE
            """)
    void f32HasWiderLimits(String expected, String actual, String jittered, Kind verdict) {
        Comparison comparison = new Comparison(
                printing(expected), Tolerance.of(ElementType.F32), Leeway.ROUNDING, _ -> printing(jittered));

        assertThat(comparison.with(printing(actual)).kind()).isEqualTo(verdict);
    }

    @Test
    void anotherCourseIsExcusedOnlyIfNoiseTurnsACondition() {
        RunOutput once = printing("0 2");
        RunOutput twice = new RunOutput(once.printed().repeat(2), "");

        assertThat(new Comparison(once, Tolerance.of(ElementType.F64), Leeway.ROUNDING, _ -> once)
                        .with(twice)
                        .kind())
                .isEqualTo(Kind.DIFFERENCE);
        assertThat(new Comparison(once, Tolerance.of(ElementType.F64), Leeway.ROUNDING, _ -> twice)
                        .with(twice)
                        .kind())
                .isEqualTo(Kind.INCONCLUSIVE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if mean(a) - 0.1 {;print 1;}",
                "for i in range(2) {;while mean(a) == 0.1 {;print 1;break;};}",
                "def f(b) {;if mean(b) > 0.1 {;return 1;};return 2;};print f(a)",
                "print map(row => mean(row) > 0.1, [a, a])"
            })
    void noiseReachesAConditionInEachKindOfBlock(String statements, @TempDir Path path) {
        Folder folder = Folder.create(path);
        CheckedProgram program =
                FrontEnd.get().check(folder.source("let a = [0.1, 0.1]\n" + statements.replace(';', '\n')));
        try (NativeLibrary runtime = Runs.build(LibrarySource.runtimeAlone())) {
            Runs runs = new Runs(folder, runtime, Map.of(), false);

            assertThat(IntStream.range(0, 16).mapToObj(variant -> runs.interpreted(Jitter.of(program, false, variant))))
                    .contains(runs.interpreted(program))
                    .anyMatch(output -> !output.equals(runs.interpreted(program)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bad;  at a:1: 2.5;  in f;  in a:2, where row = 1;  in a:3, where i = 4 | SAME_FAILED_CHECK
            bad;  at a:1: 2.5;  in f;  in a:3, where i = 4                         | SAME_FAILED_CHECK
            bad;  at a:1: 2.5000000000000004;  in f;  in a:3, where i = 4          | SAME_FAILED_CHECK
            bad;  at a:1: 7;  in f;  in a:3, where i = 4                           | ANOTHER_ROW_FAILED
            bad;  at a:1: 2.5;  in f;  in a:2, where row = 0;  in a:3, where i = 4 | DIFFERENCE
            bad;  at a:1: 2.5;  in a:3, where i = 4                                | DIFFERENCE
            bad;  at a:1: 2.5;  in f;  in a:3, where i = 3                         | DIFFERENCE
            ''                                                                     | DIFFERENCE
            """)
    void aChainOfCallsMayLackOnlyTheRowOfABatch(String failure, Kind verdict) {
        RunOutput expected =
                new RunOutput("", "bad\n  at a:1: 2.5\n  in f\n  in a:2, where row = 1\n  in a:3, where i = 4");

        assertThat(new Comparison(expected, Tolerance.of(ElementType.F64), Leeway.ROUNDING, _ -> expected)
                        .with(new RunOutput("", failure.replace(';', '\n')))
                        .kind())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            while true {;print 1;}                         | ENDLESS
            print sqrt(uniform(1, 2) - 1)                  | NAN_FOUND
            print where([0, 1], sqrt([-1, 4]), 3)          | SAME_BITS
            param n = 1 # given 2;print arange(3)[n]       | SAME_BITS
            param n = 1 # given 3;print arange(3)[n]       | SAME_FAILED_CHECK
            """)
    void paramsAreSetAndTripwiresWork(String program, Kind verdict, @TempDir Path folder) {
        try (Judge judge = new Judge(Folder.create(folder))) {
            assertThat(judge.on(
                                    new RandomProgram(program.replace(';', '\n'), false, false),
                                    Optional.of(Setup.folding().checkingNan()))
                            .kind())
                    .isEqualTo(verdict);
        }
    }

    @Test
    void shrinkingLiftsABranchOutOfItsIf() {
        String program = "while 2 {\n  if 2 {\n    print 2\n  } else {\n    print erf(2)\n  }\n}\n";

        assertThat(Shrinker.shrink(
                        program,
                        Instant.MAX,
                        text -> text.contains("erf(")
                                && FrontEnd.get()
                                        .parse(SourceFile.of(Path.of("a.mg"), text))
                                        .errors()
                                        .isEmpty()))
                .isEqualTo("    print erf(2)\n");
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
