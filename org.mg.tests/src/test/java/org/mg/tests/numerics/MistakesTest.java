package org.mg.tests.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** What the numerical library says of arguments that it cannot take, and how its names meet the user's. */
class MistakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            solve(ones(2, 3), ones(2, 1))          | solve needs a square matrix, not shape 2x3
            solve(eye(2), ones(2))                 | solve: shapes 2x2 and 2 do not fit: the right sides are columns of a matrix
            lstsq(ones(3, 2), ones(2, 1))          | lstsq: shapes 3x2 and 2x1 do not fit: their rows differ, 3 and 2
            solve(ones(4, 2, 2), ones(5, 2, 1))    | solve: shapes 4x2x2 and 5x2x1 do not fit: their batch dimensions differ, 4 and 5
            det([1, 2])                            | det needs rank 2 or more, not shape 2
            eigh(eye(2))                           | eigh gives 2 results, where one is expected
            fft(ones(2), ones(3))                  | fft: the real and imaginary parts have shapes 2 and 3
            sort(ones(2), 1)                       | sort: axis 1 is out of range for shape 2
            flip(ones(2), 1)                       | flip: axis 1 is out of range for shape 2
            median(ones(2, 3), 2)                  | median: axis 2 is out of range for shape 2x3
            prod(ones(2, 3), -3)                   | prod: axis -3 is out of range for shape 2x3
            quantile(ones(2), 50)                  | quantile: q must be between 0 and 1
            top_k(ones(3), 4)                      | top_k: range :k is outside a dimension of size 3
            top_k(ones(3), 1.5)                    | top_k: a range's end must be a whole number or a size, not 1.5
            tril(ones(3))                          | tril: a triangle needs rank 2 or more
            linspace(0, 1, 2.5)                    | linspace: bad dimension '2.5': use a positive integer
            clip(ones(2), ones(3), 1)              | clip: cannot compare shapes 2 and 3: dimensions 2 and 3 differ and neither is 1
            pad(ones(2), 0, -1, 0)                 | bad dimension '-1': it must be between 0 and 2^40
            roll(ones(2), 0.5)                     | roll: a shift must be a whole number or a size, not 0.5
            scatter_add(ones(4, 2), [0], [1, 1])   | scatter_add: indices of shape 1 into shape 4x2 need rows of shape 1x2, not 2
            conv(ones(8, 8), ones(3, 3))           | conv needs a batch axis, 1 to 3 axes of space and a channel axis, not shape 8x8
            conv(ones(1, 3, 8, 8), ones(3, 3, 3, 4)) | conv: shapes 1x3x8x8 and 3x3x3x4 do not fit: the input has 8 channels, and the filters take 3
            conv(ones(1, 2, 1), ones(3, 1, 1))     | conv: a window of 3 does not fit in a space of 2
            max_pool(ones(1, 4, 1), 2, 0)          | max_pool: a stride must be between 1 and 2^40, not 0
            _logarithm(8, 2, 9)                    | unknown function '_logarithm'
            """)
    void whileChecking(String call, String message) {
        assertThat(Run.mgc("check", Run.written("print " + call))
                        .err()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .endsWith(":1: error: " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            solve([[1, 2], [2, 4]], ones(2, 1))               | mg.solve: the matrix is singular              | its pivot in column 1 vanishes
            inverse(reshape(1 + arange(9), 3, 3))             | mg.inverse: the matrix is singular            | its pivot in column 2 vanishes
            solve_upper([[0, 1], [5, 1]], ones(2, 1))         | mg.solve_upper: the matrix is singular        | its pivot in column 0 vanishes
            cholesky([eye(2), eye(2), ones(2, 2), -eye(2)])   | mg.cholesky: the matrix is not positive definite | matrix 2 of the batch
            cholesky([[nan]])                                 | mg.cholesky: the matrix is not positive definite | its pivot in column 0 is not positive
            scatter_add(ones(2), [2], 1)                      | mg.scatter_add: an index is out of range or not a whole number | found 2
            """)
    void whileRunning(String call, String headline, String detail) {
        Run run = Run.onEveryDevice("print " + call);
        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err()).startsWith(headline + "\n  at p.mg:1:").contains(detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minimize(x => sum(x), [1])               | minimize: it does not converge; f may have no minimum
            minimize(x => sum(log(x)), [-1])         | minimize: f or its gradient is not finite at the start
            cg(x => -x, [1], 1e-9)                   | cg: the operator is not positive definite
            odeint((t, y) => y * y, [1], [0, 2])     | odeint: the step has shrunk to nothing at time 1
            """)
    void aSolverThatCannotFinishSaysSo(String call, String message) {
        Run run = Run.program("import \"std/optim\"\nimport \"std/ode\"\nprint " + call, "-O1");
        assertThat(run.failure()).hasValue("mg.assert: " + message);
        assertThat(run.err()).containsPattern("at std/\\w+\\.mg:\\d+").containsPattern("\\.mg:3:7");
    }

    @Test
    void theUsersDefsHideThoseOfTheLibraryInAnyOrder(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("mine.mg"), "def gelu(x) = x + 10\ndef sort(x) = x + 20\n");
        for (String imports :
                List.of("import \"mine.mg\"\nimport \"std/nn\"", "import \"std/nn\"\nimport \"mine.mg\"")) {
            Path main = Files.writeString(
                    folder.resolve("main.mg"),
                    imports + "\ndef silu(x) = x + 30\nprint gelu([1]), sort([1]), silu([1]), median([4, 1, 2])");
            assertThat(Run.mgc("run", main, "--device", "reference").succeeded().out())
                    .isEqualTo("[11] [21] [31] 2\n");
        }
    }

    @Test
    void aFileOfAModulesNameWins(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("std")).resolve("nn"), "def own() = [7]\n");
        Path main = Files.writeString(folder.resolve("main.mg"), "import \"std/nn\"\nprint own()");
        assertThat(Run.mgc("run", main, "--device", "reference").succeeded().out())
                .isEqualTo("[7]\n");
        assertThat(Run.mgc("check", Run.written("import \"std/linalg\"")).err())
                .contains("the built-in modules are std/nn, std/optim, std/ode");
    }
}
