package org.mg.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.RunRecord;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.gpu.GpuDevice;
import org.mg.interpreter.Interpreter;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.cuda.CudaDevice;
import org.mg.runtime.library.NativeLibrary;
import org.mg.simulator.KernelStatistics;
import org.mg.simulator.Simulator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Compile a program and run it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc run model.mg",
            "  mgc run model.mg --print json          # for another program to read",
            "  mgc run model.mg --profile             # which lines take the time",
            "  mgc run model.mg --device sim --stats  # the GPU's kernels, without a GPU"
        },
        sortOptions = false)
final class RunCommand extends CompilingCommand {
    enum Choice {
        CPU,
        CUDA,
        SIM,
        REFERENCE
    }

    enum Format {
        PRETTY,
        MEMREF,
        JSON
    }

    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description =
                    "cpu (default); cuda: an NVIDIA GPU; sim: the GPU's code in a simulator; or reference: a slow, plain interpreter.")
    Choice device = Choice.CPU;

    @Option(names = "--print", paramLabel = "FORMAT", description = "pretty (default), memref or json.")
    Format format = Format.PRETTY;

    @Option(names = "--threads", paramLabel = "N", description = "The most threads to use (default: one for each CPU).")
    @Nullable
    Integer threads;

    @Option(names = "--no-cache", description = "Neither read nor write the compile cache.")
    boolean noCache;

    @Option(names = "--stats", description = "With --device sim, show each kernel's launches and memory traffic.")
    boolean stats;

    @Mixin
    KernelOptions kernels = new KernelOptions();

    @Option(names = "--profile", description = "With --device cpu, show the time that each source line takes.")
    boolean profile;

    private Optional<RunRecord> record = Optional.empty();

    RunCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void willRead(Path input) {
        record.ifPresent(run -> run.willRead(input));
    }

    @Override
    void execute() {
        if (threads != null && threads < 1) {
            throw Exit.usage("--threads takes 1 or more, not " + threads);
        }
        if (stats && device != Choice.SIM) {
            throw Exit.usage("--stats needs --device sim");
        }
        if (profile && device != Choice.CPU) {
            throw Exit.usage("--profile needs --device cpu");
        }
        Options options = optionsForThisMachine();
        record = console()
                .setting("MGC_RUN_KEY")
                .filter(_ -> device == Choice.CPU && !profile && !noCache && !time)
                .map(key -> new RunRecord(LibraryCache.ofUser(console().environment()), key));
        willRead(file);
        Input program = checkAndWarn();
        switch (device) {
            case CPU -> {
                if (profile) {
                    runProfiled(program, options);
                } else {
                    runOnCpu(program, options);
                }
            }
            case CUDA -> {
                try (GpuDevice gpu = timings.measure("open the GPU", CudaDevice::open)) {
                    runOn(gpu, Placement.GPU, program);
                }
            }
            case SIM -> {
                try (Simulator simulator = new Simulator()) {
                    runOn(simulator, Placement.SIMULATOR, program);
                    if (stats) {
                        console().err().print(KernelStatistics.table(simulator.statistics()));
                        console().err().flush();
                    }
                }
            }
            case REFERENCE -> {
                if (!(program instanceof Input.Source(CheckedProgram checked))) {
                    throw Exit.usage("--device reference runs only .mg files");
                }
                run(
                        LibrarySource.runtimeAlone(),
                        program.file(),
                        runtime -> Interpreter.run(checked, runtime, options.strictFp()));
            }
        }
    }

    private void runOnCpu(Input program, Options options) {
        Pipeline pipeline = new Pipeline(program, Entries.TOP_LEVEL, options, timings);
        keepStages(pipeline, Stage.MG, Stage.STRUCTURED, Stage.LOOPS);
        LibrarySource library = pipeline.libraries().cpu();
        // Only a start that checks the program can show its warnings.
        record.filter(_ -> program.doubts().isEmpty())
                .ifPresent(run -> run.store(
                        library.fingerprint(),
                        requireNonNullElse(threads, 0),
                        format.name().toLowerCase(Locale.ROOT),
                        program.file().directory()));
        run(library, program.file(), NativeRuntime::runProgram);
    }

    private void runProfiled(Input program, Options options) {
        SourceFile source = program.file();
        run(
                new Pipeline(program, Entries.TOP_LEVEL, options, timings)
                        .libraries()
                        .profiled(),
                source,
                runtime -> {
                    console()
                            .err()
                            .print(ProfileText.of(
                                    source,
                                    runtime.profileProgram(
                                            source.lineOf(source.text().length()) + 1)));
                    console().err().flush();
                });
    }

    private void runOn(GpuDevice gpu, Placement placement, Input program) {
        Options options = kernels.appliedTo(options(Gpu.newestFor(gpu.computeCapability())));
        Pipeline pipeline = new Pipeline(program, Entries.TOP_LEVEL, options, timings);
        keepStages(pipeline, Stage.MG, Stage.GPU);
        run(pipeline.libraries().gpu(placement), program.file(), runtime -> runtime.runProgram(gpu));
    }

    private void run(LibrarySource source, SourceFile main, Consumer<NativeRuntime> action) {
        NativeLibrary library = withLibrary(source, !noCache, NativeLibrary::new);
        NativeRuntime.Settings settings = new NativeRuntime.Settings(
                requireNonNullElse(threads, 0),
                printFormat(),
                main.directory(),
                console().out());
        try (library;
                NativeRuntime runtime = new NativeRuntime(library, settings)) {
            timings.measure("run", () -> action.accept(runtime));
        }
    }

    private PrintFormat printFormat() {
        return switch (format) {
            case PRETTY -> console().outIsTerminal() ? PrintFormat.ABRIDGED : PrintFormat.PRETTY;
            case MEMREF -> PrintFormat.MEMREF;
            case JSON -> PrintFormat.JSON;
        };
    }
}
