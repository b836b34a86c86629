package org.mg.tests.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.CacheFolder;
import org.mg.gpu.DeviceException;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import org.mg.simulator.Simulator;
import org.mg.tests.mlir.MlirSamples;
import org.mg.tests.mlir.RandomNests;
import org.mg.tests.support.Run;

/** Whatever a file holds, its reader gives a result or a clear message. */
@Tag("slow")
class ReadersFuzzTest {
    private static final Path CASES = Run.CHECKOUT.resolve("org.mg.tests/src/test/resources/cases");
    private static final Path EXAMPLES = Run.CHECKOUT.resolve("examples");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    private static List<Path> files(Path root, String ending) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(
                            path -> Files.isRegularFile(path) && path.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> samples(String ending, Path... roots) throws IOException {
        List<String> samples = new ArrayList<>();
        for (Path root : roots) {
            for (Path file : files(root, ending)) {
                samples.add(Files.readString(file, ISO_8859_1));
            }
        }
        return samples;
    }

    /** A bug fails with the top of its stack trace, by which the fuzzer tells faults apart. */
    private static Run mgc(Object... arguments) {
        Run run = Run.mgc(
                Stream.concat(Stream.of(arguments), Stream.of("--debug")).toArray());
        if (run.status() > 2) {
            throw new AssertionError(
                    arguments[0] + ": " + run.err().lines().limit(8).collect(joining("\n")));
        }
        assertThat(run.status() == 0 || !(run.err() + run.out()).isEmpty())
                .as("a failure says why")
                .isTrue();
        return run;
    }

    @Test
    void programs() throws IOException {
        for (Path root : List.of(EXAMPLES, CASES.resolve("language"))) {
            for (Path file : files(root, "")) {
                Path copy = folder.resolve(root.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.write(copy, Files.readAllBytes(file));
            }
        }
        List<String> samples = samples(".mg", CASES, EXAMPLES);
        for (String page : samples(".md", Run.CHECKOUT.resolve("docs"))) {
            Pattern.compile("(?s)```mg\n(.*?)```")
                    .matcher(page)
                    .results()
                    .forEach(block -> samples.add(block.group(1)));
        }
        assertThat(new Fuzzer(folder.resolve("mutant.mg"), ReadersFuzzTest::program).run(samples, 150, 0.6))
                .contains("compiled", "refused");
    }

    private static String program(Path file) throws IOException {
        Run checked = mgc("check", file, "--shapes");
        if (checked.status() == 2) {
            return "not text";
        }
        String code = checked.status() == 0 ? mgc("ir", file).out() : "";
        if (mgc("fmt", file).status() == 0) {
            assertThat(mgc("fmt", file, "--check")).as("formatting settles").isEqualTo(new Run(0, "", ""));
        }
        Run fixed = mgc("check", file, "--fix", "--format", "json");
        assertThat(JsonParser.parseString(fixed.out()).isJsonObject()).isTrue();
        if (checked.status() == 0) {
            assertThat(withoutPlaces(mgc("ir", file).out()))
                    .as("the code after formatting")
                    .isEqualTo(withoutPlaces(code));
        }
        if (fixed.status() != 0) {
            return "refused";
        }
        // LLVM's own run takes longer than all the rest.
        boolean throughLlvm = Files.size(file) % 16 == 0;
        mgc("ir", file, "-O0", "--stage", throughLlvm ? "asm" : "loops");
        mgc("ir", file, "--no-fold", "--stage", "gpu");
        return checked.status() == 0 ? "compiled" : "fixed and compiled";
    }

    /** A failed check quotes the source, and names its place. */
    private static String withoutPlaces(String code) {
        return code.replaceAll("(?m)\".*", "");
    }

    @Test
    void mlir() throws IOException {
        List<String> samples = samples(".mlir", MlirSamples.FOLDER);
        for (Path program : MlirSamples.cases()) {
            samples.add(Run.mgc("mlir", program).succeeded().out());
            samples.add(Run.mgc("ir", program, "--stage", "structured", "--no-fold")
                    .succeeded()
                    .out());
        }
        samples.removeIf(sample -> sample.length() > 12_000);
        // These have the maps and payloads that the compiler never writes.
        for (int seed = samples.size(); seed > 0; seed--) {
            String nest = new RandomNests(seed).function("main");
            if (nest.length() < 3000) {
                samples.add(nest);
            }
        }
        assertThat(new Fuzzer(folder.resolve("mutant.mlir"), ReadersFuzzTest::operations).run(samples, 400, 0.3))
                .contains("compiled", "refused");
    }

    private static String operations(Path file) throws IOException {
        Run read = mgc("opt", file, "-g");
        if (read.status() != 0) {
            assertThat(read.err()).containsPattern("mutant.mlir:\\d+: error: |cannot read");
            return "refused";
        }
        for (String text : List.of(
                read.out(),
                mgc("opt", file, "-g", "--passes", "simplify,fuse,fuse-rows")
                        .succeeded()
                        .out())) {
            Path printed = Files.writeString(file.resolveSibling("printed.mlir"), text);
            assertThat(mgc("opt", printed, "-g").succeeded().out()).isEqualTo(text);
        }
        mgc("mlir", file);
        if (Files.size(file) % 16 == 1) {
            mgc("lib", file, "-O0", "-o", file.resolveSibling("library"));
        }
        mgc("mlir", file, "--dialect", "linalg");
        mgc("ir", file, "-O0", "--stage", Files.size(file) % 16 == 0 ? "asm" : "loops");
        mgc("ir", file, "--no-fold", "--stage", "gpu");
        return "compiled";
    }

    @Test
    void tables() throws IOException {
        List<String> samples = samples(".csv", CASES);
        Stream.of(
                        "\uFEFFa,b,c\r\n1,2.5,-3e2\r\n4,nan,inf\r\n",
                        "sep=;\nTitle;;\n\n\"x; y\";z\n1,5;2\n\"1.234,5\";−4\n",
                        "# made by hand\n 1  2\t3\n 4  5\t6 # last\n",
                        ",,\n,\"two\nlines\",\"\"\"b\"\"\"\n,\"1,234\",5%\n,,\n",
                        ",0,1\n0,0.5,9007199254740992\n#1,1.5,2.5\n",
                        "\"a\" \"b\"\n\"low\" 1 2\n\"7\" 3 4\n",
                        "0|1\n0.5|TRUE\n",
                        "Survey\n\nname,day,size\n\"Lee, A.\",2024-02-29,1.5\nBo,2024-03-01,NA\n",
                        "when;kind\n31.01.2024 10:30;a\n01.02.2024 11:00;?\n")
                .forEach(text -> samples.add(new String(text.getBytes(UTF_8), ISO_8859_1)));
        assertThat(new Fuzzer(folder.resolve("mutant.csv"), ReadersFuzzTest::table).run(samples, 1500, 0.1))
                .contains("read", "refused");
    }

    private static String table(Path file) throws IOException {
        try {
            StoredTable stored = new TableCache(Optional.of(new CacheFolder(file.resolveSibling("cache"))))
                    .read(file, new TableCache.AsTable(Header.UNSTATED));
            assertThat((long) stored.read().length())
                    .isPositive()
                    .isEqualTo(stored.table().rows() * stored.table().columns().size());
            MoreFiles.deleteDirectoryContents(stored.values().getParent());
            return "read";
        } catch (UnreadableFileException e) {
            assertThat(e.reason()).isNotBlank().hasSizeLessThan(400).doesNotContain("Exception", "\n", "\r", "\033");
            return "refused";
        }
    }

    @Test
    void arrays() throws IOException {
        List<String> samples = samples(".npy", Run.CHECKOUT.resolve("org.mg.dsl/src/test/resources"));
        try (NativeLibrary library = new LibraryBuilder(Optional.empty(), Optional.empty())
                        .with(LibrarySource.runtimeAlone(), NativeLibrary::new);
                NativeRuntime runtime = new NativeRuntime(
                        library,
                        new NativeRuntime.Settings(1, PrintFormat.JSON, folder, OutputStream.nullOutputStream()))) {
            assertThat(new Fuzzer(folder.resolve("mutant.npy"), file -> array(file, runtime)).run(samples, 1000, 0.1))
                    .contains("read", "refused");
        }
    }

    /** The checker's reader and the runtime's must agree on the shape, or on the words of the refusal. */
    private static String array(Path file, NativeRuntime runtime) {
        try {
            List<Long> shape = NpyHeader.shapeOf(file);
            assertThat(Arrays.stream(runtime.load(
                                            ElementType.F64, file.toString(), Optional.empty(), shape.size(), "here")
                                    .shape())
                            .boxed()
                            .toList())
                    .isEqualTo(shape);
            return "read";
        } catch (RunFailure e) {
            // Only the runtime reads the elements.
            assertThat(e).hasMessageContaining("is an integer past 2^53");
            return "refused";
        } catch (UnreadableFileException e) {
            assertThatThrownBy(() -> runtime.load(ElementType.F64, file.toString(), Optional.empty(), 3, "here"))
                    .hasMessageContaining(": " + e.reason() + "\n");
            return "refused";
        }
    }

    @Test
    void kernels() throws IOException {
        List<String> samples = samples(".ptx", Run.CHECKOUT.resolve("org.mg.simulator/src/test/resources"));
        for (String body : List.of("a + 1", "softmax(a)", "sin(a @ a)", "sum(transpose(a))")) {
            samples.add(Run.mgc("ptx", "-g", Run.written("def f(a: tensor[n x n]) = " + body))
                    .succeeded()
                    .out());
        }
        assertThat(new Fuzzer(folder.resolve("mutant.ptx"), ReadersFuzzTest::module).run(samples, 100, 0.2))
                .contains("loaded", "refused");
    }

    /** Nothing is launched, since a damaged loop may never end. */
    private static String module(Path file) throws IOException {
        try (Simulator simulator = new Simulator()) {
            simulator.load(new String(Files.readAllBytes(file), UTF_8));
            return "loaded";
        } catch (DeviceException e) {
            assertThat(e.getMessage()).doesNotContain("Exception");
            return "refused";
        }
    }
}
