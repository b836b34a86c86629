package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** The flags and the commands for making a program faster. */
class TuningTest {
    private static final String DEFS = """
            def product(a: tensor[m x k], b: tensor[k x n]) = a @ b
            def chain(a: tensor[?x?]) = a * a + 1
            def columns(a: tensor[?x?]) = col_sum(a)
            def rows(a: tensor[?x?]) = softmax(a)
            def twice(a: tensor[n x 4]) {
              for i in range(n // 4) {
                let a = a * 3 + 1
              }
              return a
            }
            """;

    private static final String PROGRAM = DEFS + """
            let a = normal(1, 37, 301)
            print product(a, normal(2, 301, 45)), a[0:7, 0:5] @ transpose(a[0:11, 0:5]), a[0:1] @ transpose(a)
            print chain(a), columns(a), rows(a), sum(a), a[:, 0:37] + transpose(a[:, 1:38])
            """;

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"--tile=1", "--tile=5", "--tile=1000", "--unroll=3", "--unroll=full", "--no-fuse"})
    void noFlagChangesAStrictResult(String flag) {
        Path program = Run.written(PROGRAM);

        Run tuned = Run.mgc("run", program, "--strict-fp", "--print=json", flag);

        assertThat(tuned.out())
                .as(tuned.err())
                .hasLineCount(2)
                .isEqualTo(
                        Run.mgc("run", program, "--strict-fp", "--print=json").out());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void eachFlagShowsInTheLoopsOfUnknownSizes(int def) {
        Path program = Run.written(DEFS.lines().toList().get(def));
        for (String cpu : List.of("x86-64", "x86-64-v3", "x86-64-v4")) {
            Function<String, String> loops = flag ->
                    Run.mgc("ir", program, "--stage=loops", "--cpu", cpu, flag).out();
            String untuned = loops.apply("-O3");

            // Smaller numbers also occur as the lanes of a register tile.
            assertThat(loops.apply("--tile=83")).as(cpu).containsPattern("\\b83\\b");
            assertThat(untuned).as(cpu).doesNotContainPattern("\\b83\\b");
            assertThat(loops.apply("--unroll=4").length()).as(cpu).isGreaterThan(untuned.length());
        }
    }

    @Test
    void benchCountsTheWorkForTheSizesGiven() {
        Path program = Run.written(DEFS);

        assertThat(Run.mgc("bench", program, "product", "--size", "a=10x20", "--size", "n=30")
                        .out())
                .startsWith("product(10x20, 20x30)\ntime ")
                .contains("(12,000 operations)", "(8,800 bytes");
        assertThat(Run.mgc("bench", program, "twice", "--size", "n=9").out()).contains("(144 operations)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bench nothing                             | has no def 'nothing'
            bench product --size m=2                  | product needs a size, such as --size k=1024
            bench chain                               | such as --size a=1024x1024
            bench chain --size q=1                    | no dimension or parameter called 'q'
            bench chain --size a=2,3                  | a shape such as 64x32
            bench twice --size a=2x5                  | --size a=2x5 does not fit 2x4
            bench chain --size a=9999999x9999999      | more than 2^40 elements
            run --tile 0                              | --tile takes 1 or more
            run --unroll 65                           | --unroll takes 1 to 64 or full
            run --profile --device reference          | --profile needs --device cpu
            """)
    void badUsageIsExplained(String command, String message) {
        List<Object> arguments = new ArrayList<>(Splitter.on(' ').splitToList(command));
        arguments.add(1, Run.written(DEFS));

        Run run = Run.mgc(arguments.toArray());

        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aProfileListsTheLinesThatDoWork() {
        Path program = Run.written("""
                let k = 3
                let a = uniform(1, 9, 9)
                for i in range(k) {
                  let a = a @ a
                }
                print sum(a) > 0
                """);

        Run run = Run.mgc("run", program, "--profile");

        assertThat(run.out()).isEqualTo("1\n");
        assertThat(run.err())
                .contains(" 2  let a = uniform", " 4  let a = a @ a", " 6  print", "in all")
                .doesNotContain("let k");
    }
}
