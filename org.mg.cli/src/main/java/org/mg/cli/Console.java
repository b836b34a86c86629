package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.source.Diagnostic;

/**
 * The process around a command.
 *
 * @param outIsTerminal whether a person reads standard output, so that big tensors are abridged
 * @param errIsTerminal whether diagnostics may have colour
 */
public record Console(
        InputStream in,
        OutputStream out,
        PrintWriter err,
        Map<String, String> environment,
        boolean outIsTerminal,
        boolean errIsTerminal) {

    static Console ofProcess() {
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true),
                System.getenv(),
                isTerminal(1),
                isTerminal(2));
    }

    /** Java itself can only tell whether input and output are both terminals, which has to do where there is no /proc. */
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException _) {
            return Optional.ofNullable(System.console())
                    .filter(java.io.Console::isTerminal)
                    .isPresent();
        }
    }

    /** LSP4J logs each bad message with a stack trace. */
    void shortenLibraryLogs() {
        System.setProperty("java.util.logging.SimpleFormatter.format", "mgc: %5$s%n");
    }

    /** The folder in which an editor wants a run's pictures and its profile. */
    Optional<Path> feed() {
        return setting("MG_FEED").map(Path::of);
    }

    Optional<String> setting(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    void print(String text) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void report(List<Diagnostic> diagnostics) {
        boolean colour = errIsTerminal
                && setting("NO_COLOR").isEmpty()
                && !setting("TERM").equals(Optional.of("dumb"));
        diagnostics.forEach(diagnostic -> err.print(new DiagnosticText(diagnostic, colour).render()));
        err.flush();
    }
}
