package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.SystemLinker;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.FileIdentity;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and the steps that all code-generating commands share. */
abstract class CompilingCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The .mg or .mlir file.")
    Path file = Path.of("");

    @Mixin
    CodeOptions code = new CodeOptions();

    @Option(names = "--time", description = "Show how long each stage takes.")
    boolean time;

    final Timings timings = new Timings();
    private final Mgc mgc;

    /** The imports and data files of the program, once it is checked. */
    private Set<Path> inputs = Set.of();

    CompilingCommand(Mgc mgc) {
        this.mgc = mgc;
    }

    abstract void execute();

    /** The checker is about to read an import or a data file. */
    void willRead(Path input) {}

    @Override
    public final int run() {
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
        return code.options(gpu, mgc.debug);
    }

    final Options optionsForThisMachine() {
        Options options = options(Gpu.SM_80);
        if (options.cpu().lanes() > Cpu.host().lanes()) {
            throw Exit.usage("this machine cannot run code for --cpu " + code.cpu);
        }
        return options;
    }

    final Input check() {
        return check(read(file));
    }

    final Input check(SourceFile source) {
        Input program = parseAndCheck(source);
        if (program.hasErrors()) {
            console().report(program.errors());
            throw Exit.compileErrors();
        }
        inputs = program.dependencies();
        return program;
    }

    /** For a program that is going to run, now or later. */
    final Input checkAndWarn() {
        Input program = check();
        console().report(program.doubts());
        return program;
    }

    private Input parseAndCheck(SourceFile source) {
        if (MlirFile.isMlir(source)) {
            return new Input.Mlir(timings.measure("parse", () -> MlirFile.read(source, code.strictFp)));
        }
        FrontEnd frontEnd = timings.measure("start", FrontEnd::get);
        SyntaxTree tree = timings.measure("parse", () -> frontEnd.parse(source));
        return new Input.Source(timings.measure("check", () -> frontEnd.checkForCompiling(tree, this::willRead)));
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
                                .resolve(stage.fileName(pipeline.input().file())),
                        pipeline.listings().text(stage).getBytes(UTF_8));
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

    final void requireNotAnInput(Path output) {
        FileIdentity target = FileIdentity.of(output);
        if (target.equals(FileIdentity.of(file))) {
            throw Exit.usage("cannot write " + output + ": it is the source file");
        }
        if (inputs.stream().map(FileIdentity::of).anyMatch(target::equals)) {
            throw Exit.usage("cannot write " + output + ": the program imports or loads it");
        }
    }

    final void write(Path path, byte[] content) {
        requireNotAnInput(path);
        try {
            AtomicFiles.write(path, content);
        } catch (IOException e) {
            throw Exit.cannotWrite(path, e);
        }
    }
}
