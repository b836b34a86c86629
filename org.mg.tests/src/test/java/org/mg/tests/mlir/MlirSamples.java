package org.mg.tests.mlir;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;
import org.mg.tests.support.Run;

/** The files that the tests of MLIR start from. */
public final class MlirSamples {
    static final Path CASES = Path.of("src/test/resources/cases");
    public static final Path FOLDER = Path.of("src/test/resources/mlir");

    private MlirSamples() {}

    static List<Path> written() {
        return filesIn(FOLDER, ".mlir");
    }

    /** Those that compile. */
    static List<Path> coreCases() {
        return filesIn(CASES.resolve("core"), ".mg");
    }

    public static List<Path> cases() {
        return Each.concat(coreCases(), filesIn(CASES.resolve("language"), ".mg"));
    }

    /** Programs with branches, while loops and strides that need only upstream's operations. */
    static List<Path> forUpstream() {
        return filesIn(FOLDER, ".mg");
    }

    /** The manual's blocks in this language. */
    static List<String> inManual(String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Run.CHECKOUT.resolve("docs/ir.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static List<Path> filesIn(Path folder, String ending) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            file.toString().endsWith(ending) && !file.toString().endsWith("errors.mg"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
