package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.Options;
import org.mg.codegen.Pipeline;
import org.mg.codegen.Stage;
import org.mg.codegen.Timings;
import org.mg.codegen.cpu.Tuning;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.Llvm;
import org.mg.codegen.toolchain.SystemLinker;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.AtomicFiles;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and the steps that all code-generating commands share. */
abstract class CompilingCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The .mg or .mlir file.")
    Path file = Path.of("");

    @Option(names = "-O", paramLabel = "LEVEL", description = "How hard LLVM optimises: -O0 to -O3 (default).")
    int optimization = 3;

    @Option(names = "--strict-fp", description = "Sum in ascending order, with no fused multiply-add.")
    boolean strictFp;

    @Option(names = "--no-fuse", description = "Run each operation as a kernel of its own.")
    boolean noFuse;

    @Option(names = "--no-fold", description = "Compute no tensor while compiling.")
    boolean noFold;

    @Option(
            names = "--tile",
            paramLabel = "N",
            description = "Cut the CPU's parallel loops into tiles of N points along each.")
    @Nullable
    Integer tile;

    @Option(
            names = "--unroll",
            paramLabel = "N|full",
            description = "Write out N steps of the CPU's innermost loops, up to 64.")
    String unroll = "1";

    @Option(
            names = "--cpu",
            paramLabel = "NAME",
            description = "The CPU, as LLVM names it, such as x86-64-v3 (default: this machine).")
    String cpu = "native";

    @Option(names = "--time", description = "Show how long each stage takes.")
    boolean time;

    final Timings timings = new Timings();
    private final Mgc mgc;

    CompilingCommand(Mgc mgc) {
        this.mgc = mgc;
    }

    abstract void execute();

    /** The checker is about to read an import or a data file. */
    void willRead(Path input) {}

    @Override
    public final int run() {
        if (optimization < 0 || optimization > 3) {
            throw Exit.usage("-O takes 0 to 3, not " + optimization);
        }
        execute();
        if (time) {
            timings.steps()
                    .forEach((step, duration) ->
                            console().err().printf(Locale.ROOT, "%-16s %8.1f ms%n", step, duration.toNanos() / 1e6));
        }
        return Exit.OK;
    }

    final Console console() {
        return mgc.console();
    }

    final Options options(Gpu gpu) {
        Cpu target = cpu.equals("native")
                ? Cpu.host()
                : Llvm.installed()
                        .cpuNamed(cpu.equals("generic") ? Cpu.PORTABLE.level() : cpu)
                        .orElseThrow(() -> Exit.usage(
                                "unknown CPU '" + cpu + "'; try x86-64, x86-64-v3 (AVX2) or x86-64-v4 (AVX-512)"));
        return new Options(optimization, strictFp, !noFuse, !noFold, mgc.debug, target, gpu).withTuning(tuning());
    }

    final Options optionsForThisMachine() {
        Options options = options(Gpu.SM_80);
        if (options.cpu().lanes() > Cpu.host().lanes()) {
            throw Exit.usage("this machine cannot run code for --cpu " + cpu);
        }
        return options;
    }

    private Tuning tuning() {
        if (tile != null && tile < 1) {
            throw Exit.usage("--tile takes 1 or more, not " + tile);
        }
        int steps = unroll.equalsIgnoreCase("full") ? Tuning.MAX_UNROLL : requireNonNullElse(Ints.tryParse(unroll), 0);
        if (steps < 1 || steps > Tuning.MAX_UNROLL) {
            throw Exit.usage("--unroll takes 1 to " + Tuning.MAX_UNROLL + " or full, not " + unroll);
        }
        return new Tuning(tile == null ? OptionalInt.empty() : OptionalInt.of(tile), steps);
    }

    final CheckedProgram check() {
        return check(read(file));
    }

    final CheckedProgram check(SourceFile source) {
        if (MlirFile.isOne(source)) {
            return requireNoErrors(timings.measure(
                    "parse", () -> MlirFile.read(source, strictFp).outline()));
        }
        FrontEnd frontEnd = timings.measure("start", FrontEnd::get);
        SyntaxTree tree = timings.measure("parse", () -> frontEnd.parse(source));
        return requireNoErrors(timings.measure("check", () -> frontEnd.checkForCompiling(tree, this::willRead)));
    }

    final CheckedProgram requireNoErrors(CheckedProgram program) {
        if (program.hasErrors()) {
            console().report(program.errors());
            throw Exit.compileErrors();
        }
        return program;
    }

    static SourceFile read(Path path) {
        try {
            return SourceFile.read(path);
        } catch (UnreadableFileException e) {
            throw Exit.usage("cannot read " + path + ": " + e.reason());
        }
    }

    /** Builds the library, or finds it in the cache, and gives what {@code use} makes of its file. */
    final <T> T withLibrary(LibrarySource source, boolean caches, Function<Path, T> use) {
        Optional<LibraryCache> cache =
                caches ? Optional.of(LibraryCache.ofUser(console().environment())) : Optional.empty();
        return timings.measure("clang and lld", () -> new LibraryBuilder(cache, keepFolder()).with(source, use));
    }

    final byte[] link(LibrarySource source, SystemLinker linker) {
        return timings.measure(
                "clang and cc", () -> new LibraryBuilder(Optional.empty(), keepFolder()).executable(source, linker));
    }

    /** With {@code MGC_KEEP}, writes the stages that otherwise never become files. */
    final void keepStages(Pipeline pipeline, Stage... stages) {
        keepFolder().ifPresent(folder -> {
            for (Stage stage : stages) {
                write(
                        createFolder(folder)
                                .resolve(stage.fileName(pipeline.checked().file())),
                        pipeline.text(stage).getBytes(UTF_8));
            }
        });
    }

    final Optional<Path> keepFolder() {
        return console().setting("MGC_KEEP").map(Path::of);
    }

    static Path createFolder(Path folder) {
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw Exit.cannotWrite(folder, e);
        }
    }

    final void write(Path path, byte[] content) {
        try {
            if (Files.exists(path) && Files.isSameFile(path, file)) {
                throw Exit.usage("cannot write " + path + ": it is the source file");
            }
            AtomicFiles.write(path, content);
        } catch (IOException e) {
            throw Exit.cannotWrite(path, e);
        }
    }
}
