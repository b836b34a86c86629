package org.mg.tests.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.codegen.mlir.MlirFile;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.library.ForeignFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.tests.support.Run;

/** Keeps the manual true. */
class DocsTest {
    private static final Path DOCS = Run.CHECKOUT.resolve("docs");

    private static List<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().toList();
    }

    static Stream<MatchResult> snippets() throws IOException {
        String manual = Files.readString(Run.CHECKOUT.resolve("README.md"))
                + Files.readString(DOCS.resolve("tutorial.md"))
                + Files.readString(DOCS.resolve("language.md"))
                + Files.readString(DOCS.resolve("numerics.md"));
        return matches("(?s)```mg\n(.*?)```\n(?:```text\n(.*?)```)?", manual).stream();
    }

    @ParameterizedTest(name = "snippet {index}")
    @MethodSource("snippets")
    void snippetsDoWhatTheySay(MatchResult snippet) {
        Run run = Run.mgc("run", Run.written(snippet.group(1)));
        assertThat(matches("\\.mg:\\d+: error: (.*)", run.err()))
                .extracting(error -> error.group(1))
                .isEqualTo(matches("# error: (.*)", snippet.group(1)).stream()
                        .map(error -> error.group(1))
                        .toList());
        assertThat(run.status()).as(run.err()).isEqualTo(snippet.group(1).contains("# error:") ? 1 : 0);
        if (snippet.group(2) != null) {
            assertThat(run.out()).isEqualTo(snippet.group(2));
        }
    }

    @Test
    void everyDiagnosticHasAnExampleThatDrawsIt() throws IOException {
        List<MatchResult> sections =
                matches("(?s)### (\\S+)\n.*?```(mg|mlir)\n(.*?)```", Files.readString(DOCS.resolve("errors.md")));
        assertThat(sections)
                .extracting(section -> section.group(1))
                .isEqualTo(Stream.of(Problem.values()).map(Problem::code).toList());
        for (MatchResult section : sections) {
            SourceFile file =
                    SourceFile.of(Run.CHECKOUT.resolve("examples/example." + section.group(2)), section.group(3));
            assertThat(
                            MlirFile.isMlir(file)
                                    ? MlirFile.read(file, false).diagnostics()
                                    : FrontEnd.get().check(file).diagnostics())
                    .extracting(diagnostic -> diagnostic.problem().code())
                    .contains(section.group(1));
        }
    }

    @Test
    void theKernelHeaderIsTheOneThatIsPrinted() throws IOException {
        MatchResult example = matches(
                        "(?s)For `(def .*?)`:\n\n```ptx\n(.*?)```", Files.readString(DOCS.resolve("gpu-kernels.md")))
                .getFirst();
        Path program = Run.written(example.group(1));
        assertThat(Run.mgc("ptx", program).out().replace(program.getFileName().toString(), "layer.mg"))
                .contains(example.group(2));
    }

    /** Such a block starts with its command in a comment, and may shorten lines and leave some out. */
    @Test
    void theArchitecturePageShowsWhatEachStagePrints(@TempDir Path folder) throws IOException {
        String page = Files.readString(DOCS.resolve("architecture.md"));
        Path program = Files.writeString(
                folder.resolve("slope.mg"),
                matches("(?s)```mg\n(.*?)```", page).getFirst().group(1));
        List<MatchResult> blocks = matches("(?s)```\\w*\n(?://|;) mgc (.*?)\n(.*?)```", page);
        assertThat(blocks).isNotEmpty();
        for (MatchResult block : blocks) {
            Object[] command = Stream.of(block.group(1).split(" "))
                    .map(word -> word.equals("slope.mg") ? program : word)
                    .toArray();
            assertThat(Run.mgc(command).out())
                    .containsSubsequence(block.group(2)
                            .lines()
                            .map(String::strip)
                            .filter(line -> !line.equals("..."))
                            .toList());
        }
    }

    @Test
    void theTablesOfFunctionsComeFromTheirDefinitions() throws IOException {
        String tables = FunctionTables.text();
        Path page = DOCS.resolve("functions.md");
        String current =
                Files.readString(page).replaceFirst("(?s)(?<=updateDocs -->\n).*", Matcher.quoteReplacement(tables));
        if (Boolean.getBoolean("mg.updateDocs")) {
            Files.writeString(page, current);
        }
        assertThat(Files.readString(page)).contains(tables).isEqualTo(current);
    }

    /** With stand-ins for its parameters, which leave only the errors that any arguments would get. */
    @Test
    void ourSpellingOfEachForeignFunctionChecks() {
        StringBuilder program = new StringBuilder();
        StandardLibrary.MODULES.forEach(module -> program.append("import \"" + module + "\"\n"));
        for (ForeignFunction function : ForeignFunction.all()) {
            String parameters = String.join(", ", function.parameters()).replaceAll("=[^,]*", "");
            program.append("def f%d(%s) = %s\n"
                    .formatted(program.length(), parameters, function.ours())
                    .replace("...", ""));
        }
        Run.mgc("check", Run.written(program.toString())).succeeded();
    }
}
