package org.mg.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.mg.runtime.RuntimeHarness.Tensor.counting;
import static org.mg.runtime.RuntimeHarness.Tensor.vector;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.runtime.RuntimeHarness.Tensor;

class SaveTest {
    private static final Tensor SPECIAL =
            vector(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 1e20, 0.1);

    @TempDir
    Path folder;

    @AutoClose
    private RuntimeHarness runtime;

    @BeforeEach
    void open() {
        runtime = new RuntimeHarness(PrintFormat.JSON, folder);
    }

    static Stream<Tensor> tables() {
        double[] anyBits =
                new Random(2).longs(6000).mapToDouble(Double::longBitsToDouble).toArray();
        return Stream.of(
                vector(7).shaped(),
                SPECIAL,
                SPECIAL.shaped(3, 2),
                SPECIAL.shaped(1, 6),
                vector(1.234, 5.678),
                vector(1, 234, 5, 678).shaped(2, 2),
                vector(0, 1, 0.5, 0.25).shaped(2, 2),
                vector(0, 1.5, 2.5),
                counting(2, 3),
                vector(0x1p53 + 2, 9.5e15, 0x1p63, -1e300),
                vector(1.234, 1e20).shaped(1, 2),
                vector(anyBits).shaped(2000, 3));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("tables")
    void bothFormatsReadBackTheSame(Tensor tensor) throws Exception {
        int rank = tensor.shape().length();
        runtime.save("a.NPY", tensor);
        assertThat(runtime.load("a.NPY", rank)).isEqualTo(tensor);

        runtime.save("a.Csv", tensor);
        int columns = rank == 2 ? (int) tensor.shape().get(1) : 1;
        StoredTable read =
                new TableCache(Optional.empty()).read(folder.resolve("a.Csv"), new TableCache.AsTable(Header.UNSTATED));
        assertThat(read.table().columns()).hasSize(columns);
        assertThat(read.table().objection()).isEmpty();
        assertThat(read.read()).isEqualTo(tensor.values());
    }

    @Test
    void createsTheFileThatALinkLeadsTo() throws IOException {
        Path store = Files.createDirectory(folder.resolve("store"));
        Files.createSymbolicLink(store.resolve("next"), Path.of("last"));
        Files.createSymbolicLink(store.resolve("last"), folder.resolve("real.csv"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("store/next"));
        runtime.save("link.csv", counting(2, 2));
        assertThat(folder.resolve("real.csv")).isNotEmptyFile();
        assertThat(link).isSymbolicLink();
    }

    @Test
    void makesMissingFoldersOnlyWhenItSaves() throws IOException {
        Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("far/away.csv"));
        runtime.checkSave("out/deep//a.csv");
        runtime.checkSave("link.csv");
        assertThat(folder.toFile().list()).containsOnly("link.csv");
        runtime.save("out/deep//a.csv", vector(1));
        runtime.save("link.csv", vector(2));
        assertThat(folder.resolve("out/deep/a.csv")).hasContent("1.0");
        assertThat(folder.resolve("far/away.csv")).hasContent("2.0");
        runtime.save("new/../link.csv", vector(3));
        assertThat(folder.resolve("far/away.csv")).hasContent("3.0");
    }

    static Stream<String> theCheckForeseesAFailure() {
        return Stream.of(
                "taken.npy", "file/a.npy", "file/b/a.npy", "broken/b/a.npy", "new/" + "a".repeat(300) + ".npy");
    }

    @ParameterizedTest
    @MethodSource
    void theCheckForeseesAFailure(String path) throws IOException {
        Files.createDirectory(folder.resolve("taken.npy"));
        Files.createFile(folder.resolve("file"));
        Files.createSymbolicLink(folder.resolve("broken"), Path.of("gone"));
        String foreseen =
                assertThrows(RunFailure.class, () -> runtime.checkSave(path)).getMessage();
        assertThat(folder.toFile().list()).containsOnly("taken.npy", "file", "broken");
        assertThatThrownBy(() -> runtime.save(path, vector(1))).hasMessage(foreseen);
    }

    @Test
    void replacesALinkedFileAndKeepsItsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("real.csv"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
        Path oldContents = Files.createLink(folder.resolve("old.csv"), file);

        runtime.save("link.csv", counting(2, 2));

        assertThat(file).hasContent("0.0,1.0\n2.0,3.0\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(link).isSymbolicLink();
        assertThat(oldContents).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("real.csv", "link.csv", "old.csv");
    }

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root")
    void rootLeavesAFileToItsOwner() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "old");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 5678);
        runtime.save("a.csv", counting(2));
        assertThat(Files.readAttributes(file, "unix:uid,gid"))
                .containsEntry("uid", 1234)
                .containsEntry("gid", 5678);
    }

    static Stream<Arguments> aFailureLeavesNothingBehind() {
        return Stream.of(
                arguments("a.txt", counting(2), "the name must end in .npy, .csv, .npz or .safetensors"),
                arguments("a.csv", counting(1, 1, 1), "a .csv file holds rank 2 at most; use .npy"),
                arguments("a.csv", counting(0, 2), "a .csv file cannot hold a tensor without elements; use .npy"),
                arguments("taken.npy", counting(2), "it is a folder"),
                arguments("a".repeat(300) + ".npy", counting(2), "the name is too long"));
    }

    @ParameterizedTest
    @MethodSource
    void aFailureLeavesNothingBehind(String name, Tensor tensor, String reason) throws IOException {
        Files.createDirectory(folder.resolve("taken.npy"));
        assertThatThrownBy(() -> runtime.save(name, tensor))
                .hasMessage("mg.save: cannot write '%s': %s\n  at %s", name, reason, RuntimeHarness.SITE);
        assertThat(folder.toFile().list()).containsOnly("taken.npy");
    }

    @Test
    @Tag("peers")
    void numpyReadsOurFiles() throws Exception {
        runtime.save("0.npy", vector(2.5).shaped());
        runtime.save("1.npy", SPECIAL);
        runtime.save("2.npy", counting(0, 3));
        runtime.save("3.npy", counting(2, 1, 2));
        runtime.save("a.csv", SPECIAL.shaped(2, 3));
        String script = """
                import numpy
                for a in [numpy.load(f"{i}.npy") for i in range(4)] + [numpy.loadtxt("a.csv", delimiter=",")]:
                    print(a.shape, a.tolist())
                """;
        Process python = new ProcessBuilder(System.getProperty("mg.python", "python3"), "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(python.getInputStream().readAllBytes(), UTF_8)).isEqualTo("""
                () 2.5
                (6,) [nan, inf, -inf, -0.0, 1e+20, 0.1]
                (0, 3) []
                (2, 1, 2) [[[0.0, 1.0]], [[2.0, 3.0]]]
                (2, 3) [[nan, inf, -inf], [-0.0, 1e+20, 0.1]]
                """);
    }
}
