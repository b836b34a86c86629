package org.mg.codegen.toolchain;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.mg.codegen.machine.Target;

/** The bundled clang and lld. They run as child processes, so that an abort in LLVM cannot take us down. */
public final class Llvm {
    /** What clang is to make of LLVM IR. */
    public enum Product {
        OPTIMIZED_IR("-S", "-emit-llvm"),
        ASSEMBLY("-S"),
        OBJECT("-c");

        private final String flags;

        Product(String... flags) {
            this.flags = String.join(" ", flags);
        }
    }

    /** Kernels arrive vectorised and unrolled; doing it again would only cost time. */
    private static final List<String> COMPILE_FLAGS = List.of(
            "-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops", "-fno-discard-value-names", "-Wno-everything");

    private static final List<String> LINK_FLAGS =
            List.of("-flavor", "gnu", "-shared", "--gc-sections", "-Bsymbolic", "--threads=1");

    /** What a library depends on besides its source and the runtime, whose object file names the version of LLVM. */
    static final String RECIPE = COMPILE_FLAGS + " " + LINK_FLAGS;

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

    /** The tools in the folder that the launcher names in the {@code mg.llvm} property. */
    public static Llvm installed() {
        return new Llvm(
                Path.of(System.getProperty("mg.llvm", "llvm")).toAbsolutePath(),
                Path.of("").toAbsolutePath());
    }

    public byte[] compile(String ir, Target target, int optimization, Product product) {
        List<String> arguments = new ArrayList<>(List.of("-x", "ir", "-", "-o", "-", "-O" + optimization));
        arguments.add("--target=" + target.triple());
        arguments.addAll(target.clangFlags());
        arguments.addAll(Arrays.asList(product.flags.split(" ", -1)));
        arguments.addAll(COMPILE_FLAGS);
        return run("clang", arguments, ir).orThrow();
    }

    /** Links a shared library. Its calls into the C library are left for the loader to resolve. */
    public void link(List<Path> objects, Path exports, Path library) {
        List<String> arguments = new ArrayList<>(LINK_FLAGS);
        arguments.addAll(List.of("--version-script", exports.toString(), "-o", library.toString()));
        objects.forEach(object -> arguments.add(object.toString()));
        run("lld", arguments, "").orThrow();
    }

    /** Links one object file, of what the entries use. */
    void combine(List<Path> objects, List<String> entries, Path object) {
        List<String> arguments = new ArrayList<>(
                List.of("-flavor", "gnu", "--relocatable", "--gc-sections", "--threads=1", "-o", object.toString()));
        entries.forEach(entry -> arguments.add("--undefined=" + entry));
        objects.forEach(each -> arguments.add(each.toString()));
        run("lld", arguments, "").orThrow();
    }

    /** The feature level of a CPU that LLVM knows by this name. */
    public Optional<Cpu> cpuNamed(String name) {
        Outcome macros = run("clang", List.of("-march=" + name, "-dM", "-E", "-x", "c", "-"), "");
        if (macros.status() != 0) {
            return Optional.empty();
        }
        return Optional.of(Cpu.withFeatures(FEATURE_MACRO
                .matcher(new String(macros.output(), UTF_8))
                .results()
                .map(macro -> macro.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet())));
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too big to copy.
    private record Outcome(String tool, int status, byte[] output, String errors) {
        byte[] orThrow() {
            String complaint = errors.lines().limit(3).collect(joining(" | "));
            checkState(status == 0, "%s failed with status %s: %s", tool, status, complaint);
            return output;
        }
    }

    private Outcome run(String tool, List<String> arguments, String input) {
        ProcessBuilder command = new ProcessBuilder(home.resolve(tool).toString());
        command.directory(workingDirectory.toFile()).command().addAll(arguments);
        command.environment().put("LD_LIBRARY_PATH", home.toString());
        try (ExecutorService pipes = Executors.newCachedThreadPool()) {
            Process process = command.start();
            try {
                Future<byte[]> output = pipes.submit(process.getInputStream()::readAllBytes);
                Future<byte[]> errors = pipes.submit(process.getErrorStream()::readAllBytes);
                feed(process, input);
                return new Outcome(tool, process.waitFor(), output.get(), new String(errors.get(), UTF_8));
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
