package org.mg.dsl.ui.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.server.MgcProcess;

/** What {@code mgc check --format json} says about some files. */
final class CheckReport {
    private static final int STATUS_COMPILE_ERRORS = 1;

    private final Map<Path, List<Diagnostic>> byFile = new HashMap<>();

    private record Output(List<Entry> diagnostics) {}

    private record Entry(
            String path,
            int line,
            int column,
            int endLine,
            int endColumn,
            String severity,
            String message,
            @Nullable String hint) {
        /** Worded as the language server words it, so that a marker does not change when its file is opened. */
        Diagnostic toDiagnostic() {
            return new Diagnostic(
                    new Range(new Position(line - 1, column - 1), new Position(endLine - 1, endColumn - 1)),
                    hint == null ? message : message + "\nhint: " + hint,
                    severity.equals("error") ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
                    "mg");
        }
    }

    private CheckReport(Path directory, Output output) {
        for (Entry entry : output.diagnostics()) {
            byFile.computeIfAbsent(directory.resolve(entry.path()).normalize(), path -> new ArrayList<>())
                    .add(entry.toDiagnostic());
        }
    }

    static CheckReport of(IProject project, List<IFile> files, BooleanSupplier cancelled) throws IOException {
        Path directory = project.getLocation().toPath();
        var arguments = new ArrayList<>(List.of("check", "--format", "json"));
        files.forEach(file -> arguments.add(MgcProcess.argument(file)));
        IPath scratch = MgPlugin.get().getStateLocation();
        Path output = scratch.append("check.json").toPath();
        Path errors = scratch.append("check.log").toPath();
        Process process = new ProcessBuilder(MgcProcess.command(arguments))
                .directory(directory.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        int status = await(process, cancelled);
        Optional<Output> parsed = status > STATUS_COMPILE_ERRORS ? Optional.empty() : parse(output);
        if (parsed.isEmpty()) {
            String complaint = new String(Files.readAllBytes(errors), UTF_8);
            throw new IOException(complaint.lines().findFirst().orElse("mgc ended with status " + status));
        }
        return new CheckReport(directory, parsed.get());
    }

    List<Diagnostic> about(IFile file) {
        return byFile.getOrDefault(file.getLocation().toPath(), List.of());
    }

    private static Optional<Output> parse(Path json) throws IOException {
        try {
            return Optional.ofNullable(new Gson().fromJson(Files.readString(json), Output.class));
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }

    private static int await(Process process, BooleanSupplier cancelled) {
        try {
            while (!cancelled.getAsBoolean()) {
                if (process.waitFor(50, TimeUnit.MILLISECONDS)) {
                    return process.exitValue();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        MgcProcess.kill(process);
        throw new OperationCanceledException();
    }
}
