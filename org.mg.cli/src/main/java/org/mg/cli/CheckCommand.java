package org.mg.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.mlir.MlirFile;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.fix.SafeFixes;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Project;
import org.mg.dsl.source.Diagnosed;
import org.mg.dsl.source.SourceFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Show the errors and warnings of files, without running them.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc check .                             # every .mg file below this folder",
            "  mgc check model.mg --shapes",
            "  mgc check model.mg --fix --format json"
        },
        sortOptions = false)
final class CheckCommand implements Subcommand {
    enum Format {
        TEXT,
        JSON
    }

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, or folders to search for .mg files.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (default) on standard error, or json on standard output.")
    Format format = Format.TEXT;

    @Option(names = "--shapes", description = "Also list the shape of every binding.")
    boolean shapes;

    @Option(names = "--fix", description = "First apply the fixes that are the only choice and keep the meaning.")
    boolean fix;

    private final Console console;
    private final SourceFiles files;

    CheckCommand(Console console) {
        this.console = console;
        this.files = new SourceFiles(console);
    }

    @Override
    public int run() {
        CheckJson json = new CheckJson(shapes);
        int status = files.visit(paths, file -> {
            Diagnosed program = checked(file);
            List<Fact.Declaration> names =
                    shapes && program instanceof CheckedProgram source ? source.declarations() : List.of();
            switch (format) {
                case TEXT -> show(program, names);
                case JSON -> json.add(program, names);
            }
            return program.hasErrors() ? Exit.COMPILE_ERRORS : Exit.OK;
        });
        if (format == Format.JSON) {
            console.print(json.text() + "\n");
        }
        return status;
    }

    private Diagnosed checked(SourceFile file) {
        if (MlirFile.isMlir(file)) {
            return MlirFile.read(file, false);
        }
        return fix ? fixed(file) : FrontEnd.get().check(file);
    }

    private CheckedProgram fixed(SourceFile file) {
        Project project = new Project(List.of(), List.of());
        Analysis original = Analysis.of(file, project);
        SafeFixes fixes = SafeFixes.apply(original, project);
        if (fixes.applied().isEmpty() || !files.save(file, fixes.result().file())) {
            return original.program();
        }
        fixes.applied()
                .forEach(applied ->
                        console.err().println(file.name() + ":" + applied.line() + ": fixed: " + applied.title()));
        return fixes.result().program();
    }

    private void show(Diagnosed program, List<Fact.Declaration> names) {
        console.report(program.diagnostics());
        console.print(names.stream()
                .map(name -> program.file().name() + ":" + name.span().line() + ": "
                        + name.span().text() + ": " + name.value().describe() + "\n")
                .distinct()
                .collect(joining()));
    }
}
