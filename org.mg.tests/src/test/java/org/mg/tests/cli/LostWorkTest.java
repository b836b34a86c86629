package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** No run is spent on a result that cannot be saved, and no command overwrites what its program reads. */
class LostWorkTest {
    private static final String TRAINING = """
            print "training"
            for i in range(0) {
              save "never/w.npy", [1]
            }
            for i in range(2) {
              save "ckpt/run/w.csv", [1, 2] * i
            }""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "sim", "reference"})
    void aSaveIsCheckedFirstAndMakesItsFolders(String device) throws IOException {
        Path program = write("a.mg", TRAINING);
        write("never", "a file");
        Path obstacle = write("ckpt", "a file");
        Run refused = Run.mgc("run", program, "--device", device);
        assertThat(refused.status()).isEqualTo(134);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err())
                .startsWith("mg.save: cannot write 'ckpt/run/w.csv': ")
                .contains("a.mg:6:");

        Files.delete(obstacle);
        Run.mgc("run", program, "--device", device).succeeded();
        assertThat(folder.resolve("ckpt/run/w.csv")).hasContent("1.0\n2.0\n");
    }

    @Test
    void aRunThatFailsBeforeItsSavesLeavesNothing() throws IOException {
        Path program = write("a.mg", """
                let a: tensor[n] = load("absent.npy")
                save "a.npy", a
                save "out/a.npy", a""");
        assertThat(Run.mgc("run", program).err()).startsWith("mg.load: ");
        assertThat(folder.toFile().list()).containsOnly("a.mg");
    }

    @ParameterizedTest
    @CsvSource({
        "build @/a.mg -o @/d.csv",
        "llvm @/a.mg -o @/ops.mg",
        "llvm @/a.mg --device cuda -o @/d.csv",
        "ptx @/a.mg -o @/soft",
        "ir @/a.mg -o @/./hard",
        "mlir @/a.mg -o @/w.npy",
        "opt @/a.mlir -o @/w.npy",
        "llvm @/a.mlir -o @/w.npy",
        "lib @/a.mg -O0 -o @"
    })
    void noOutputReplacesAnInput(String command) throws IOException {
        Path table = write("d.csv", "1,2");
        Path imported = write("ops.mg", "def twice(a) = 2 * a");
        Run.mgc("run", write("w.mg", "save \"w.npy\", [3, 4]")).succeeded();
        byte[] weights = Files.readAllBytes(folder.resolve("w.npy"));
        Files.createLink(folder.resolve("hard"), table);
        Files.createSymbolicLink(folder.resolve("soft"), table);
        Files.createSymbolicLink(folder.resolve("a.o"), table);
        Path program = write("a.mg", """
                import "ops.mg"
                def f(a: tensor[2]) = twice(a) + load("w.npy")
                print f(load("d.csv")[0])""");
        Run.mgc("mlir", program, "-o", folder.resolve("a.mlir")).succeeded();

        Run run = Run.with(
                Map.of("PATH", System.getenv("PATH")),
                false,
                Splitter.on(' ')
                        .splitToStream(command)
                        .map(word -> word.replace("@", folder.toString()))
                        .toArray());

        assertThat(run.err()).startsWith("mgc: cannot write ").endsWith(": the program imports or loads it\n");
        assertThat(run.status()).isEqualTo(2);
        assertThat(table).hasContent("1,2");
        assertThat(imported).hasContent("def twice(a) = 2 * a");
        assertThat(folder.resolve("w.npy")).hasBinaryContent(weights);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
