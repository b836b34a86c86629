package org.mg.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.mlir.MlirFile;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.format.Formatter;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.syntax.SyntaxTree;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fmt",
        description = "Format files in place.",
        footerHeading = "%nExamples:%n",
        footer = {"  mgc fmt model.mg", "  mgc fmt --check .  # for continuous integration"},
        sortOptions = false)
final class FmtCommand implements Subcommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, or folders to search for .mg files.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--check",
            description = "Change nothing: list the files that would change, and then end with status 1.")
    boolean check;

    private final Console console;
    private final SourceFiles files;

    FmtCommand(Console console) {
        this.console = console;
        this.files = new SourceFiles(console);
    }

    @Override
    public int run() {
        return files.visit(paths, this::format);
    }

    private int format(SourceFile file) {
        if (MlirFile.isMlir(file)) {
            console.err().println("mgc: cannot format " + file.name() + ": 'mgc opt' prints MLIR");
            return Exit.USAGE;
        }
        SyntaxTree tree = FrontEnd.get().parse(file);
        if (!tree.errors().isEmpty()) {
            console.report(tree.errors());
            return Exit.COMPILE_ERRORS;
        }
        List<Edit> edits = Formatter.edits(tree);
        if (edits.isEmpty()) {
            return Exit.OK;
        }
        if (check) {
            console.print(file.name() + " is not formatted\n");
            return Exit.COMPILE_ERRORS;
        }
        if (files.save(file, Edit.apply(file, edits))) {
            console.print("formatted " + file.name() + "\n");
        }
        return Exit.OK;
    }
}
