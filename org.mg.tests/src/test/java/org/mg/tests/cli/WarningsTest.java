package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** The commands that lead to a run show each warning that may mean a wrong result. */
class WarningsTest {
    private static final String STALE_LOSS = """
            def train(start: tensor[2]) {
              let w = start
              let spare = 1
              let loss = sum(w * w)
              for i in range(3) {
                let w = w - 0.1 * grad(loss, w)
              }
              return w
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"run", "run --device reference", "build -o FOLDER/out", "lib -o FOLDER", "bench train"})
    void aGradientOfZeroIsShownButAnUnusedNameIsNot(String command) throws IOException {
        Path file = Files.writeString(folder.resolve("stale.mg"), STALE_LOSS + "print train([1, 2])");
        List<Object> words = new ArrayList<>(
                List.of(command.replace("FOLDER", folder.toString()).split(" ")));
        words.add(1, file);

        assertThat(Run.with(Map.of("PATH", System.getenv("PATH")), false, words.toArray())
                        .succeeded()
                        .err())
                .contains("stale.mg:6: warning: grad: the result does not depend on 'w'", "compute it inside the loop")
                .doesNotContain("spare");
    }

    @Test
    void soIsOneInAnImportedDef() throws IOException {
        Files.writeString(folder.resolve("training.mg"), STALE_LOSS);
        Files.writeString(folder.resolve("middle.mg"), "import \"training.mg\"\ndef fit() = train([1, 2])");
        Path file = Files.writeString(folder.resolve("main.mg"), "import \"middle.mg\"\nprint fit()");

        assertThat(Run.mgc("run", file).succeeded().err())
                .containsPattern("main.mg:1: warning: in \\S*training.mg, line 6: grad: the result does not depend");
    }
}
