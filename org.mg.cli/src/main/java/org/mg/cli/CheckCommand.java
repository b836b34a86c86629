package org.mg.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Show the errors and warnings of files, without running them.",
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

    private final Console console;
    private int status = Exit.OK;

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() {
        CheckJson json = new CheckJson(shapes);
        for (Path file : paths.stream().flatMap(path -> filesIn(path).stream()).toList()) {
            try {
                CheckedProgram program = FrontEnd.get().check(SourceFile.read(file));
                status = Math.max(status, program.hasErrors() ? Exit.COMPILE_ERRORS : Exit.OK);
                switch (format) {
                    case TEXT -> show(program);
                    case JSON -> json.add(program);
                }
            } catch (UnreadableFileException e) {
                unreadable(file, e.reason());
            }
        }
        if (format == Format.JSON) {
            console.print(json.text() + "\n");
        }
        return status;
    }

    private void show(CheckedProgram program) {
        console.report(program.diagnostics());
        if (shapes) {
            console.print(program.declarations().stream()
                    .map(name -> program.file().name() + ":" + name.span().line() + ": "
                            + name.span().text() + ": " + name.value().describe() + "\n")
                    .distinct()
                    .collect(joining()));
        }
    }

    private List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> tree = Files.walk(path)) {
            List<Path> files = tree.filter(file -> file.toString().endsWith(".mg") && !Files.isDirectory(file))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                unreadable(path, "it holds no .mg file");
            }
            return files;
        } catch (IOException e) {
            unreadable(path, UnreadableFileException.describe(e));
        } catch (UncheckedIOException e) {
            unreadable(path, UnreadableFileException.describe(requireNonNull(e.getCause())));
        }
        return List.of();
    }

    /** The other files are still checked. */
    private void unreadable(Path path, String reason) {
        console.err().println("mgc: cannot read " + path + ": " + reason);
        status = Exit.USAGE;
    }
}
