package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.RunRecord;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Compile a program and run it.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc run model.mg rate=0.3              # with a param set",
            "  mgc run model.mg --print json          # for another program to read",
            "  mgc run model.mg --profile             # which lines take the time",
            "  mgc run model.mg --device sim --stats  # the GPU's kernels, without a GPU"
        },
        sortOptions = false)
final class RunCommand extends CompilingCommand {

    enum Format {
        PRETTY,
        MEMREF,
        JSON
    }

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "Sets one of the program's params.")
    List<String> parameters = new ArrayList<>();

    @Option(names = "--device", paramLabel = "DEVICE", description = Runner.DEVICES)
    Runner.Device device = Runner.Device.CPU;

    @Option(names = "--check-nan", description = "Stop at the first operation, forward or backward, that makes a NaN.")
    boolean checksNan;

    @Option(names = "--print", paramLabel = "FORMAT", description = "pretty (default), memref or json.")
    Format format = Format.PRETTY;

    @Option(names = "--threads", paramLabel = "N", description = "The most threads to use (default: one for each CPU).")
    @Nullable
    Integer threads;

    @Option(names = "--no-cache", description = "Neither read nor write the compile cache.")
    boolean noCache;

    @Option(names = "--stats", description = "With --device sim, show each kernel's launches and memory traffic.")
    boolean stats;

    @Option(
            names = "--arch",
            paramLabel = "ARCH",
            description = "With --device sim, the GPU to make code for (default: sm_80).")
    @Nullable
    Gpu arch;

    @Mixin
    KernelOptions kernels = new KernelOptions();

    @Option(names = "--profile", description = "With --device cpu, show the time that each source line takes.")
    boolean profile;

    @Option(names = "--plots", paramLabel = "DIR", description = "Write each picture there, as SVG and PNG.")
    @Nullable
    Path plots;

    private Optional<RunRecord> record = Optional.empty();

    RunCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void willRead(Path input) {
        record.ifPresent(run -> run.willRead(input));
    }

    @Override
    boolean usesCache() {
        return !noCache;
    }

    @Override
    GivenParameters given() {
        return GivenParameters.parse(parameters);
    }

    @Override
    void execute() {
        if (threads != null && threads < 1) {
            throw Exit.usage("--threads takes 1 or more, not " + threads);
        }
        if (stats && device != Runner.Device.SIM) {
            throw Exit.usage("--stats needs --device sim");
        }
        if (arch != null && device != Runner.Device.SIM) {
            throw Exit.usage("--arch needs --device sim; a real GPU gets code for itself");
        }
        if (profile && device != Runner.Device.CPU) {
            throw Exit.usage("--profile needs --device cpu");
        }
        if (checksNan && device == Runner.Device.REFERENCE) {
            throw Exit.usage("--check-nan needs compiled code; use --device cpu");
        }
        Options options = kernels.appliedTo(optionsForThisMachine())
                .checkingNan(checksNan)
                .withGpu(requireNonNullElse(arch, Gpu.SM_80));
        record = console()
                .setting("MGC_RUN_KEY")
                .filter(_ -> device == Runner.Device.CPU && !profile && plots == null && !noCache && !time)
                .map(key -> new RunRecord(LibraryCache.ofUser(console().environment()), key));
        willRead(file);
        Input program = checkAndWarn();
        Map<String, Double> settings = given().numbers(program.parameters());
        try (Runner runner = new Runner(device, timings)) {
            Pipeline pipeline = runner.pipeline(program, options);
            Pipeline shown = new Pipeline(
                    program,
                    Entries.TOP_LEVEL,
                    options.withGpu(pipeline.options().gpu()),
                    timings);
            switch (device) {
                case CPU -> keepStages(shown, Stage.MG, Stage.STRUCTURED, Stage.LOOPS);
                case CUDA, SIM -> keepStages(shown, Stage.MG, Stage.GPU);
                case REFERENCE -> {}
            }
            Runner.Job job = profile ? profiled(pipeline) : runner.job(pipeline);
            if (program instanceof Input.Source(CheckedProgram checked)) {
                record.ifPresent(run -> checked.tables().forEach(table -> run.willRead(table.values())));
            }
            // Only a start that checks the program can show its warnings.
            record.filter(_ -> program.doubts().isEmpty())
                    .ifPresent(run -> run.store(
                            job.library().fingerprint(),
                            requireNonNullElse(threads, 0),
                            format.name().toLowerCase(Locale.ROOT),
                            program.file().directory(),
                            settings));
            if (plots == null) {
                run(job, program.file(), settings, console().feed());
            } else {
                PlotFiles.during(
                        createFolder(plots),
                        this::write,
                        feed -> run(job, program.file(), settings, Optional.of(feed)));
            }
            if (stats) {
                console().err().print(runner.statistics());
                console().err().flush();
            }
        }
    }

    private Runner.Job profiled(Pipeline pipeline) {
        SourceFile source = pipeline.input().file();
        return new Runner.Job(pipeline.libraries().profiled(), runtime -> {
            long[] nanoseconds =
                    runtime.profileProgram(source.lineOf(source.text().length()) + 1);
            console()
                    .feed()
                    .ifPresent(feed -> write(
                            feed.resolve("profile.tsv"),
                            ProfileText.shares(nanoseconds).getBytes(UTF_8)));
            console().err().print(ProfileText.of(source, nanoseconds));
            console().err().flush();
        });
    }

    private void run(Runner.Job job, SourceFile main, Map<String, Double> values, Optional<Path> feed) {
        NativeRuntime.Settings settings = new NativeRuntime.Settings(
                requireNonNullElse(threads, 0),
                printFormat(),
                main.directory(),
                console().out());
        try (NativeLibrary library = load(job.library(), !noCache);
                NativeRuntime runtime = new NativeRuntime(library, settings)) {
            runtime.configure(values);
            feed.ifPresent(runtime::feed);
            timings.measure("run", () -> job.start().accept(runtime));
            runtime.finishPictures();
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
