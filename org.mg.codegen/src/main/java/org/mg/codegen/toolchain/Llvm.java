package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.machine.Target;

/** The bundled clang and lld. They run as child processes, so that an abort in LLVM cannot take us down. */
public final class Llvm {
    /** What clang is to make of LLVM IR. */
    public enum Product {
        OPTIMIZED_IR("-S", "-emit-llvm"),
        ASSEMBLY("-S"),
        OBJECT("-c");

        private final ImmutableList<String> flags;

        Product(String... flags) {
            this.flags = ImmutableList.copyOf(flags);
        }
    }

    /** Kernels arrive vectorised and unrolled; doing it again would only cost time. */
    private static final List<String> COMPILE_FLAGS = List.of(
            "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-fno-discard-value-names", "-Wno-everything");

    /** What an object file depends on besides its source. The runtime's names the version of LLVM. */
    static final String RECIPE = COMPILE_FLAGS.toString();

    private static final Pattern FEATURE_MACRO = Pattern.compile("#define __(\\w+)__ 1");

    private final Path home;
    private final Path workingDirectory;

    private Llvm(Path home, Path workingDirectory) {
        this.home = home;
        this.workingDirectory = workingDirectory;
    }

    /** The same tools, finding the files that a module includes in this folder. */
    Llvm in(Path folder) {
        return new Llvm(home, folder.toAbsolutePath());
    }

    /** The tools in the folder that the launcher names in the {@code mg.llvm} property, or else those on the class path. */
    public static Llvm installed() {
        ThisMachine.require(System.getProperties());
        Path home = Optional.ofNullable(System.getProperty("mg.llvm"))
                .map(Path::of)
                .orElseGet(() ->
                        new LlvmJar(Llvm.class.getClassLoader()).unpackedIn(LibraryCache.ofUser(System.getenv())));
        return new Llvm(home.toAbsolutePath(), Path.of("").toAbsolutePath());
    }

    public Path home() {
        return home;
    }

    /** Such as {@code clang version 20.1.7}. Fails with a {@link ToolchainException} if either tool cannot start. */
    public String version() {
        versionOf("lld");
        return versionOf("clang");
    }

    private String versionOf(String tool) {
        Outcome answer =
                run(tool, tool.equals("lld") ? List.of("-flavor", "gnu", "--version") : List.of("--version"), "");
        if (answer.status != 0) {
            throw new ToolchainException(
                    home.resolve(tool) + " cannot start (status " + answer.status + "): " + answer.complaint());
        }
        return new String(answer.output, UTF_8).lines().findFirst().orElse("").replaceFirst(" \\(.*", "");
    }

    public byte[] compile(String ir, Target target, int optimization, Product product) {
        List<String> arguments = new ArrayList<>(List.of("-x", "ir", "-", "-o", "-", "-O" + optimization));
        arguments.add("--target=" + target.triple());
        arguments.addAll(target.clangFlags());
        arguments.addAll(product.flags);
        arguments.addAll(COMPILE_FLAGS);
        return outputOf("clang", arguments, ir);
    }

    /** Gives its standard output. */
    byte[] lld(List<String> arguments) {
        return outputOf("lld", arguments, "");
    }

    /** The feature level of a CPU that LLVM knows by this name. */
    public Optional<Cpu> cpuNamed(Platform platform, String name) {
        String choice = platform.isArm() && !name.startsWith("armv") ? "-mcpu=" : "-march=";
        Outcome macros =
                run("clang", List.of("--target=" + platform.triple(), choice + name, "-dM", "-E", "-x", "c", "-"), "");
        if (macros.status() != 0) {
            versionOf("clang");
            return Optional.empty();
        }
        return Optional.of(Cpu.withFeatures(
                platform,
                FEATURE_MACRO
                        .matcher(new String(macros.output(), UTF_8))
                        .results()
                        .map(macro -> macro.group(1).toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet())));
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too big to copy.
    private record Outcome(int status, byte[] output, String errors) {
        String complaint() {
            return errors.lines().limit(3).collect(joining(" | "));
        }
    }

    /** A failure is our bug, unless the tool cannot even give its version. */
    private byte[] outputOf(String tool, List<String> arguments, String input) {
        Outcome outcome = run(tool, arguments, input);
        if (outcome.status != 0) {
            versionOf(tool);
            throw new IllegalStateException(
                    tool + " failed with status " + outcome.status + ": " + outcome.complaint());
        }
        return outcome.output;
    }

    private Outcome run(String tool, List<String> arguments, String input) {
        ProcessBuilder command = new ProcessBuilder(
                home.resolve(Platform.host().os().executableName(tool)).toString());
        command.directory(workingDirectory.toFile()).command().addAll(arguments);
        if (Platform.host().os() == Platform.Os.WINDOWS) {
            // The tools need Microsoft's C++ libraries, which Windows may lack, and every Java brings.
            command.environment()
                    .put("PATH", Path.of(System.getProperty("java.home"), "bin").toString());
        } else {
            command.environment().put("LD_LIBRARY_PATH", home.toString());
        }
        try (ExecutorService pipes = Executors.newCachedThreadPool()) {
            Process process = command.start();
            try {
                // readAllBytes would ask a pipe for its length, which fails under Wine.
                Future<byte[]> output = pipes.submit(() -> ByteStreams.toByteArray(process.getInputStream()));
                Future<byte[]> errors = pipes.submit(() -> ByteStreams.toByteArray(process.getErrorStream()));
                feed(process, input);
                return new Outcome(process.waitFor(), output.get(), new String(errors.get(), UTF_8));
            } finally {
                process.destroy();
            }
        } catch (IOException e) {
            throw new ToolchainException("cannot run " + home.resolve(tool), e);
        } catch (ExecutionException e) {
            throw new IllegalStateException("lost the output of " + tool, e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException(tool + " was interrupted");
        }
    }

    private static void feed(Process process, String input) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException _) {
            // The tool ended early. Its status and its message say why.
        }
    }
}
