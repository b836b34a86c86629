package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** Whatever the checker cannot prove fails at run time, with one message on every device. */
@Tag("slow")
class RunTimeChecksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a - ones(3, 4)                | mg.sub: operand shapes differ at runtime in dimension 0 | shapes 2x3 and 3x4
            ge(a, any(ones(2, 1)))        | mg.ge: operand shapes differ at runtime in dimension 1  | shapes 2x3 and 2x1
            a @ a                         | mg.matmul: inner dimensions differ at runtime           | shapes 2x3 and 2x3
            [a, a, a] @ [a, a][:two // 1] | mg.matmul: batch dimensions differ at runtime           | shapes 3x2x3 and 2x2x3
            contract(a, (0), a, (1))      | mg.contract: paired dimensions differ at runtime        | shapes 2x3 and 2x3
            broadcast(a, 2, 4)            | mg.broadcast: shapes differ at runtime                  | shapes 2x3 and 2x4
            take_along(a, [[0]], 1)       | mg.take_along: shapes differ at runtime                 | shapes 2x3 and 1x1
            put(a, 0, [1, 2])             | mg.put: shapes differ at runtime                        | shapes 3 and 2
            square(a)                     | mg.call: argument 'm' of square has the wrong shape     | shape 2x3 where 2x2 is needed
            reshape(a, 5)                 | mg.reshape: element counts differ at runtime            | shapes 2x3 and 5
            concat(a, eye(2), 0)          | mg.concat: shapes differ at runtime                     | shapes 2x3 and 2x2
            [a, eye(2)]                   | mg.stack: rows differ at runtime                        | shapes 2x3 and 2x2
            einsum("ii->", a)             | mg.einsum: the dimensions of 'i' differ at runtime      | shapes 2x3 and 2x3
            a[2]                          | mg.index: index out of range                            | index 2 in a dimension of size 2
            a[-3]                         | mg.index: index out of range                            | index -3 in a dimension of size 2
            a[two - 3]                    | mg.index: index out of range                            | index -1 in a dimension of size 2
            a[-3:]                        | mg.slice: range out of bounds                           | range -1:2 in a dimension of size 2
            a[1:3]                        | mg.slice: range out of bounds                           | range 1:3 in a dimension of size 2
            a[:, 2:-2]                    | mg.slice: range out of bounds                           | range 2:1 in a dimension of size 3
            a[sum(a) / 4]                 | mg.index: an index is out of range or not a whole       | found 1.5, expected a whole number from 0 to 1
            take(a, [0, -1])              | mg.take: an index is out of range or not a whole        | found -1, expected
            take(a, [1 + 2 ** -52])       | mg.take: an index is out of range or not a whole        | found 1.0000000000000002,
            take_along(a, [[3], [0]], 1)  | mg.take_along: an index is out of range                 | found 3, expected a whole number from 0 to 2
            one_hot([nan], 2)             | mg.one_hot: an index is out of range                    | found nan, expected
            put(a, 2, 0)                  | mg.put: index out of range                              | index 2 in a dimension of size 2
            zeros(two - 3)                | mg.zeros: a dimension is not between 0 and 2^40         | it is -1
            zeros(two * 1e12)             | mg.zeros: a dimension is not between 0 and 2^40         | it is 2000000000000
            two*1e9*2e9 + two*1e9*1e9     | mg.size: a size is too large                            | is past 2^62
            zeros(7 // (two - 2))         | mg.size: division of a size by zero                     | 7 is divided by 0
            two * 1e15 * 1e15             | mg.size: a size is too large                            | is past 2^62
            argmax(a[:two - 2], 0)        | mg.argmax: the axis is empty                            | shape 0x3
            uniform(sum(a) / 4, 2)        | mg.uniform: the seed is not a whole number              | found 1.5
            normal(sum(a) * 1e16, 2)      | mg.normal: the seed is not a whole number               | found 6e+16
            uniform(-two * 2 ** 52, 2)    | mg.uniform: the seed is not below 2^53 in magnitude     | it is -9007199254740992
            grad(a, a)                    | mg.grad: the result does not have one element           | shape 2x3
            """)
    void failsAfterWhatWasPrinted(String expression, String headline, String detail) {
        // The loop keeps the sizes from the optimiser; outside it they are known, and the check must stay all the same.
        String frame = """
                def any(m: tensor[?x?]) = m
                def square(m: tensor[n x n]) = m
                %s
                  let a = any(ones(2 + %s, 3))
                  let two = dim(a, 0)
                  print "before"
                  let _unused = %s
                %s
                """;
        for (String source : List.of(
                frame.formatted("for i in range(2) {", "i", expression, "}"),
                frame.formatted("", "0", expression, ""))) {
            Run run = Run.program(source, "-O0");
            assertThat(run.status()).as(run.err()).isEqualTo(134);
            assertThat(run.out()).isEqualTo("[\"before\"]\n");
            assertThat(run.err().lines().limit(2))
                    .satisfiesExactly(
                            first -> assertThat(first).startsWith(headline),
                            second -> assertThat(second).contains(".mg:7:", detail));
            assertThat(Run.program(source, "--device reference")).isEqualTo(run);
            assertThat(Run.program(source, "--device sim -O0")).isEqualTo(run);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            let _v: tensor[2] = any(ones(3 + i))               | mg.let: the shape does not fit    | shape 3 where 2 is declared
            let _v = pairs(ones(3 + i))                        | mg.return: the shape does not fit | shape 1x3 where 1x2 is declared
            let _v = pair(ones(3 + i))                         | mg.return: the shape does not fit | shape 3 where 2 is declared
            for j in range((1 - i) * 2e12) {;print eye(1)[j];} | mg.for: the count is past 2^40    | it is 2000000000000
            """)
    void statementsAreCheckedToo(String statement, String headline, String detail) {
        String source = """
                def any(v: tensor[?]) = v
                def pair(v: tensor[?]) -> tensor[2] = v
                def pairs(v: tensor[?]) -> tensor[?x2] = [v]
                for i in range(2) {
                  %s
                }
                """.formatted(statement.replace(';', '\n'));
        Run run = Run.program(source, "-O0");
        assertThat(run.failure().orElseThrow()).startsWith(headline);
        assertThat(run.err()).contains(detail);
        assertThat(Run.program(source, "--device reference")).isEqualTo(run);
    }

    @Test
    void aFileThatChangesItsShapeAfterTheCheckIsRefused(@TempDir Path folder) throws IOException {
        Path before = Files.writeString(folder.resolve("before.mg"), "save \"m.npy\", ones(3)");
        Path program = Files.writeString(folder.resolve("p.mg"), "save \"m.npy\", ones(2)\nprint load(\"m.npy\")");
        for (String flags : List.of("-O0", "--device reference")) {
            Run.file(before, "--device reference").succeeded();
            assertThat(Run.file(program, flags).err())
                    .startsWith("mg.load: m.npy has changed its shape")
                    .contains("shape 2 where 3 was found");
        }
    }

    @Test
    void aCheckInALoopThatNeverRunsDoesNotStandInForALaterOne() {
        String source = """
                def any(v: tensor[?]) = v
                for i in range(2) {
                  let a = any(ones(i + 1))
                  for j in range(i) {
                    print a + [1, 2]
                  }
                  print a + [1, 2]
                }
                """;
        Run run = Run.program(source, "-O0");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("mg.add: ").contains(".mg:7:");
    }

    @Test
    void aCarriedUnknownShapeIsCheckedEachIteration() {
        Run run = Run.program(
                "def any(v: tensor[?]) = v\nlet w = any([1])\nfor i in range(3) {\n  let w = any(ones(i + 1))\n  print i\n}",
                "");
        assertThat(run.tensors()).hasSize(2);
        assertThat(run.err())
                .startsWith("mg.for: the loop changes the shape of 'w'")
                .contains("from 1 to 2");
    }

    @Test
    void anAllocationThatFailsNamesItsSizeAndPlace() {
        Run run = Run.program("for i in range(2) {\n  print ones(1000000 * (i + 2), 1000000)\n}", "");
        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err()).startsWith("mg.alloc: not enough memory").contains(".mg:2:9", "2000000000000 elements");
    }

    @Test
    void savedFilesLoadAgainAndAreCheckedWhenRead(@TempDir Path folder) throws IOException {
        Path program = Files.writeString(folder.resolve("p.mg"), """
                save "m.npy", reshape(arange(6), 2, 3)
                let m: tensor[n x 3] = load("m.npy")
                print n, sum(m)
                save "m.npy", eye(2)
                let _again: tensor[? x 3] = load("m.npy")
                """);
        for (String flags : List.of("", "--device reference")) {
            Run run = Run.file(program, flags);
            assertThat(run.tensors()).containsExactly(new double[] {2}, new double[] {15});
            assertThat(run.err()).startsWith("mg.load: ").contains("p.mg:5:", "shape 2x2 where 2x3 is declared");
            Files.delete(folder.resolve("m.npy"));
        }
    }
}
