package org.mg.tests.cpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.mg.codegen.driver.Options;
import org.mg.tests.support.Direct;
import org.mg.tests.support.Run;

/** Loops must give back what they take. */
class MemoryTest {
    private static long residentKilobytes() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
            return Long.parseLong(lines.filter(line -> line.startsWith("VmRSS:"))
                    .findFirst()
                    .orElseThrow()
                    .replaceAll("\\D", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aMillionIterationsRunInFlatMemory() {
        // Each of these tensors would cost at least 500 MB if it were leaked.
        String source = """
                def halved(a: tensor[?x?]) = a / 2
                let w = uniform(1, 8, 8)
                let previous = w
                print "start"
                for i in range(1000000) {
                  let swap = previous
                  let previous = w
                  let w = halved(w + swap) - 0.001 * grad(sum((w @ w)[:i % 8 + 1]), w) / (1 + sum(w * w))
                }
                print sum(w) < 1000
                """;
        List<Long> atEachPrint = new ArrayList<>();
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                atEachPrint.add(residentKilobytes());
            }
        };
        Direct.run(Direct.pipeline(source, Options.defaults()).libraries().cpu(), out);

        assertThat(new Run(0, out.toString(UTF_8), "").tensors().getFirst()).containsExactly(1);
        assertThat(atEachPrint.getLast() - atEachPrint.getFirst()).isLessThan(50_000);
    }

    @Test
    void aMillionPutsIntoAMillionElementsFinish() {
        String source = """
                let a = zeros(1000001)
                for i in range(1000000) {
                  let a = put(a, i + 1, a[i] + 2)
                }
                print a[-1]
                """;
        assertThat(Run.program(source, "").succeeded().tensors().getFirst()).containsExactly(2e6);
    }

    /** Launches are queued, and the runtime keeps no spare tensor of this size. */
    @Test
    void aLargeTensorIsFreedOnlyAfterItsLastReaderHasRun() {
        String source = """
                let a = arange(9000000) + 1
                print max(max(a) + arange(200000))
                """;
        assertThat(Run.program(source, "-O0 --no-fuse").succeeded().tensors())
                .containsExactly(new double[] {9_199_999});
    }
}
