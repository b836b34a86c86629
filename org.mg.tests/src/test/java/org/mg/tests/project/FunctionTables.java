package org.mg.tests.project;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multimaps;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.builtins.Topic;
import org.mg.dsl.library.ForeignFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;

/** Writes the tables of docs/functions.md. */
final class FunctionTables {
    private FunctionTables() {}

    static String text() {
        FrontEnd frontEnd = FrontEnd.get();
        return Stream.of(Topic.values())
                        .map(topic -> table(topic.title(), frontEnd.builtins(topic)))
                        .collect(joining())
                + StandardLibrary.MODULES.stream()
                        .map(module -> table("`" + module + "`", exportsOf(module)))
                        .collect(joining())
                + ForeignFunction.all().stream().map(FunctionTables::row).collect(joining("", """

                        ## From NumPy, SciPy, JAX and PyTorch

                        A function that is not here has the same name, without its module. Reductions keep their axis, `fft` takes and gives
                        two real tensors, and `conv` and the pools have their channels last. Our random functions take a seed first.

                        | There | Here |
                        |---|---|
                        """, ""));
    }

    private static List<FunctionDoc> exportsOf(String module) {
        SourceFile importer = SourceFile.unsaved("importer.mg", Path.of(""), "import \"" + module + "\"");
        return Each.only(Fact.Import.class, FrontEnd.get().check(importer).facts().stream())
                .findFirst()
                .orElseThrow()
                .functions();
    }

    /** A row for each name. The examples are left to the hovers. */
    private static String table(String title, List<FunctionDoc> functions) {
        return Multimaps.index(functions, FunctionDoc::name).asMap().values().stream()
                .map(namesakes -> "| %s | %s |\n"
                        .formatted(
                                namesakes.stream()
                                        .map(doc -> "`" + doc.signature() + "`")
                                        .collect(joining("<br>")),
                                namesakes.stream()
                                        .map(doc -> doc.text()
                                                .replaceFirst("(?s)\n\n.*", "")
                                                .replace('\n', ' '))
                                        .collect(joining("<br>"))))
                .collect(joining("", "\n## " + title + "\n\n| Function | Result |\n|---|---|\n", ""));
    }

    private static String row(ForeignFunction function) {
        String parameters = String.join(", ", function.parameters()).replaceAll("(\\w+)\\.\\.\\.", "[$1...]");
        List<String> names = Each.with(function.names(), 0, function.names().getFirst() + "(" + parameters + ")");
        return "| `" + String.join("`, `", names) + "` | `" + function.ours() + "` |\n";
    }
}
