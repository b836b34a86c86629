package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.support.Run;

/** Each command's help has examples that work, and agrees with the manual. */
class HelpTest {
    private static final String PROGRAM = """
            param rate = 0.1
            def layer(x: tensor[n x k], w: tensor[k x m]) = relu(x @ w)

            print layer([[1, 2]], [[3], [4]])
            """;

    /** Without {@code -o} these write in the working directory, which is this module's. */
    private static final Set<String> WRITERS = Set.of("build", "lib");

    @TempDir
    Path folder;

    private static Stream<String> found(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    private static String help(String command) {
        return Run.mgc(command, "--help").succeeded().out();
    }

    static Stream<String> commands() {
        return found("(?m)^  ([a-z]+)  ", Run.mgc("--help").succeeded().out());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theExamplesRun(String command) throws IOException {
        String examples =
                found("(?s)\nExamples:\n(.*)", help(command)).findFirst().orElse("");
        List<String> lines = found("(?m)(?:^  |[(|&] ?)mgc ((?:(?!  )[^#|&>)\n])+)", examples)
                .toList();
        assertThat(lines).anyMatch(line -> line.startsWith(command));
        for (String line : lines) {
            Run run = Run.with(
                    Map.of("PATH", System.getenv("PATH")),
                    false,
                    inFolder(line.strip()).toArray());
            // A server whose editor leaves without a word ends with status 1.
            assertThat(run.status()).as("%s: %s", line, run.err()).isEqualTo(command.equals("lsp") ? 1 : 0);
        }
    }

    /** The example's words, with its files created and moved to the folder. */
    private List<String> inFolder(String example) throws IOException {
        List<String> words = new ArrayList<>(List.of(example.split(" +", -1)));
        if (WRITERS.contains(words.getFirst()) && !words.contains("-o")) {
            words.addAll(List.of("-o", "written"));
        }
        Path program = Files.writeString(folder.resolve("model.mg"), PROGRAM);
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            boolean isOutput = words.get(i - 1).equals("-o");
            if (word.endsWith(".mg")) {
                Files.writeString(folder.resolve(word), PROGRAM);
            } else if (word.endsWith(".mlir") && !isOutput) {
                Run.mgc("mlir", program, "-o", folder.resolve(word)).succeeded();
            }
            if (isOutput || word.matches("\\.|.*\\.(mg|mlir)")) {
                words.set(i, folder.resolve(word).toString());
            }
        }
        return words;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theManualHasTheCommandAndItsFlags(String command) throws IOException {
        assertThat(Files.readString(Run.CHECKOUT.resolve("docs/command-line.md")))
                .contains("| `" + command)
                .contains(found("(?m)^ {2,6}(?:-\\w, )?(--?[\\w-]+)", help(command))
                        .toList());
    }
}
