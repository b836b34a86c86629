package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;

/** The machine's {@code cc}. An executable needs the C library's start files, which the bundled LLVM lacks. */
public record SystemLinker(Path cc) {
    private static final String REMEDY = "install a C compiler and the C library's files (Debian: gcc and libc6-dev)";

    /** Of a value like that of {@code PATH}. */
    public static SystemLinker find(String searchPath) {
        return Splitter.on(':')
                .omitEmptyStrings()
                .splitToStream(searchPath)
                .map(folder -> Path.of(folder, "cc").toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(SystemLinker::new)
                .orElseThrow(() ->
                        new ToolchainException("linking an executable needs cc, which is not on the PATH; " + REMEDY));
    }

    void link(List<Path> objects, Path executable) {
        ProcessBuilder command = new ProcessBuilder(
                cc.toString(), "-o", executable.toAbsolutePath().toString());
        objects.forEach(object -> command.command().add(object.toAbsolutePath().toString()));
        command.command().addAll(List.of("-Wl,--gc-sections", "-pthread", "-ldl"));
        try {
            Process process = command.redirectErrorStream(true).start();
            String complaints = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new ToolchainException(
                        cc + " cannot link: " + complaints.lines().limit(3).collect(joining(" | ")) + "; " + REMEDY);
            }
        } catch (IOException e) {
            throw new ToolchainException("cannot run " + cc, e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("cc was interrupted");
        }
    }
}
