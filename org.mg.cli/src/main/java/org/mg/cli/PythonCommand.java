package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.mg.cli.python.Answers;
import org.mg.cli.python.Request;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Serves one {@link Request} of the Python package. The answer, a library and pictures go into a folder. */
@Command(name = "python", hidden = true)
final class PythonCommand implements Subcommand {
    @Parameters(paramLabel = "FOLDER")
    Path folder = Path.of("");

    private final Console console;

    PythonCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() {
        Request request = Request.read(console.in());
        Answers answers;
        try {
            answers = new Answers(request);
        } catch (UnreadableFileException e) {
            throw Exit.usage("cannot read " + request.main() + ": " + e.reason());
        }
        CheckedProgram program = answers.check();
        JsonObject json = answers.json();
        json.addProperty("errors", text(program.errors()));
        json.addProperty("warnings", text(program.doubts()));
        try {
            if (!program.hasErrors()) {
                perform(request.task(), new Input.Source(program));
            }
        } catch (DiagnosticException refusal) {
            json.addProperty("errors", text(List.of(refusal.diagnostic())));
        } catch (RunFailure failure) {
            json.addProperty("failure", failure.getMessage());
        }
        write(folder.resolve("answer.json"), json.toString().getBytes(UTF_8));
        return Exit.OK;
    }

    private void perform(Request.Task task, Input program) {
        LibraryBuilder builder =
                new LibraryBuilder(Optional.of(LibraryCache.ofUser(console.environment())), Optional.empty());
        switch (task) {
            case DESCRIBE, CHECK -> {}
            case BUILD ->
                write(
                        folder.resolve("library.so"),
                        builder.content(new Pipeline(program, Entries.DEFS, Options.defaults(), new Timings())
                                .libraries()
                                .forCallers(Placement.CPU)));
            case RUN -> {
                LibrarySource source = new Pipeline(
                                program, Entries.TOP_LEVEL, Options.defaults().mappingTables(), new Timings())
                        .libraries()
                        .cpu();
                var settings = new NativeRuntime.Settings(
                        0, PrintFormat.ABRIDGED, program.file().directory(), console.out());
                try (NativeLibrary library = builder.with(source, NativeLibrary::new);
                        NativeRuntime runtime = new NativeRuntime(library, settings)) {
                    PlotFiles.during(folder, PythonCommand::write, feed -> {
                        runtime.feed(feed);
                        runtime.runProgram();
                        runtime.finishPictures();
                    });
                }
            }
        }
    }

    private static String text(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(diagnostic -> new DiagnosticText(diagnostic, false).render())
                .collect(joining());
    }

    private static void write(Path file, byte[] content) {
        try {
            Files.write(file, content);
        } catch (IOException e) {
            throw Exit.cannotWrite(file, e);
        }
    }
}
