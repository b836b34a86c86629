package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.mg.dsl.source.UnreadableFileException.describe;

import com.google.common.collect.ObjectArrays;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.Llvm;
import org.mg.codegen.toolchain.Scratch;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.gpu.DeviceException;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.cuda.CudaDevice;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Command;

/** Tries each part by using it, and goes on past those that fail. */
@Command(
        name = "doctor",
        description = "Try out what mgc needs from this machine.",
        footerHeading = "%nExamples:%n",
        footer = "  mgc doctor  # ends with status 2 if programs cannot run on the CPU")
final class DoctorCommand implements Subcommand {
    private static final String PROGRAM = "print [[2, 3]] @ exp([[0], [0]])";
    private static final String ANSWER = "[[5]]\n";

    private final Console console;

    DoctorCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() {
        report("Java", DoctorCommand::java);
        report("LLVM", DoctorCommand::llvm);
        boolean runs = report("CPU", this::cpu);
        report("Cache", this::cache);
        report("CUDA", this::cuda);

        console.print(
                runs
                        ? "\nPrograms can run. Only --device cuda needs CUDA.\n"
                        : "\nPrograms cannot run. Checking, formatting and editors need only Java.\n");
        return runs ? Exit.OK : Exit.USAGE;
    }

    private boolean report(String part, Supplier<String> trial) {
        try {
            console.print("%-5s  ok  %s\n".formatted(part, trial.get()));
            return true;
        } catch (ToolchainException | DeviceException e) {
            console.print("%-5s  NO  %s\n".formatted(part, e.getMessage()));
            return false;
        }
    }

    private static String java() {
        return "%s from %s, in %s; up to %d MiB"
                .formatted(
                        Runtime.version(),
                        System.getProperty("java.vendor"),
                        System.getProperty("java.home"),
                        Runtime.getRuntime().maxMemory() >> 20);
    }

    private static String llvm() {
        Llvm llvm = Llvm.installed();
        try {
            return llvm.version() + ", in " + llvm.home();
        } catch (ToolchainException e) {
            throw Platform.host().os() != Platform.Os.MACOS
                    ? e
                    : new ToolchainException(e.getMessage()
                            + ". It needs macOS 13.7. If macOS holds it back as a download, run: xattr -dr com.apple.quarantine '"
                            + llvm.home() + "'");
        }
    }

    private String cpu() {
        Cpu cpu = Cpu.host();
        String features = "%s on %s: %d-bit vectors, %s fused multiply-add"
                .formatted(
                        cpu.level(),
                        cpu.platform(),
                        cpu.lanes() * Double.SIZE,
                        cpu.hasFusedMultiplyAdd() ? "with" : "without");
        try {
            requireAnswerOn("cpu");
            return features + "; threads: " + threadLimit();
        } catch (ToolchainException e) {
            throw new ToolchainException(features + "; a test program fails: " + e.getMessage());
        }
    }

    /** The C runtime counts CPUs in its own way, and Java's count may differ. */
    private static long threadLimit() {
        NativeRuntime.Settings defaults =
                new NativeRuntime.Settings(0, PrintFormat.PRETTY, Path.of(""), OutputStream.nullOutputStream());
        LibraryBuilder builder = new LibraryBuilder(Optional.empty(), Optional.empty());
        try (NativeLibrary library = builder.with(LibrarySource.runtimeAlone(), NativeLibrary::new);
                NativeRuntime runtime = new NativeRuntime(library, defaults)) {
            return runtime.threadLimit();
        }
    }

    private String cache() {
        LibraryCache cache = LibraryCache.ofUser(console.environment());
        try {
            cache.prepare();
            return "%s holds %d of %d MiB".formatted(cache.folder(), cache.usedBytes() >> 20, cache.maxBytes() >> 20);
        } catch (IOException e) {
            throw new ToolchainException("cannot use " + cache.folder() + ": " + describe(e)
                    + ". Each run compiles afresh; MGC_CACHE names another folder");
        }
    }

    private String cuda() {
        String found;
        try (CudaDevice gpu = CudaDevice.open()) {
            found = "a driver for CUDA " + CudaDevice.driverRelease() + ", and an sm_" + gpu.computeCapability()
                    + " GPU";
        }
        requireAnswerOn("cuda");
        return found;
    }

    private void requireAnswerOn(String device) {
        String printed = withProgram(program -> mgc("run", program, "--device", device, "--no-fold", "--no-cache"));
        if (!printed.equals(ANSWER)) {
            throw new ToolchainException("'" + PROGRAM + "' gives " + printed.strip());
        }
    }

    private static String withProgram(Function<Path, String> use) {
        return Scratch.use(folder -> use.apply(Files.writeString(folder.resolve("doctor.mg"), PROGRAM)));
    }

    /** What the command prints. */
    private String mgc(String command, Path program, String... flags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Console captured = new Console(
                InputStream.nullInputStream(), out, new PrintWriter(err), console.environment(), false, false);
        if (Mgc.run(captured, ObjectArrays.concat(new String[] {command, program.toString()}, flags, String.class))
                != Exit.OK) {
            throw new ToolchainException(err.toString().strip().replaceFirst("^mgc: ", ""));
        }
        return out.toString(UTF_8);
    }
}
