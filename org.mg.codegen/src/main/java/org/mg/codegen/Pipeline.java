package org.mg.codegen;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.mg.codegen.ir.verify.Verifier.Level.MG;
import static org.mg.codegen.ir.verify.Verifier.Level.STRUCTURED;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mg.codegen.cpu.CpuKernels;
import org.mg.codegen.gpu.GpuKernels;
import org.mg.codegen.grad.Gradients;
import org.mg.codegen.host.ExecutableEntry;
import org.mg.codegen.host.HostProgram;
import org.mg.codegen.host.Placement;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.verify.Verifier;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.llvm.LlvmWriter;
import org.mg.codegen.llvm.Traced;
import org.mg.codegen.loops.LoopPrinter;
import org.mg.codegen.loops.Unit;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Target;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.mlir.write.Dialect;
import org.mg.codegen.mlir.write.MatrixProducts;
import org.mg.codegen.passes.IndexScreening;
import org.mg.codegen.passes.LineMarks;
import org.mg.codegen.passes.ProducerFusion;
import org.mg.codegen.passes.RowFusion;
import org.mg.codegen.passes.Simplifier;
import org.mg.codegen.passes.Structuring;
import org.mg.codegen.repeats.RepeatSharing;
import org.mg.codegen.toolchain.EmbeddedPtx;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.Llvm;
import org.mg.codegen.translate.Translator;
import org.mg.dsl.program.CheckedProgram;

/** The way from a checked program to the loop IR. Deep programs need a {@link org.mg.dsl.util.DeepStack}. */
public record Pipeline(CheckedProgram checked, Entries entries, Options options, Timings timings) {
    /** What the generated code can be asked to run. */
    public enum Entries {
        TOP_LEVEL,
        DEFS,
        BOTH
    }

    public Pipeline {
        checkArgument(!checked.hasErrors(), "%s has errors", checked.file());
    }

    public Program mg() {
        return simplified(expanded(), options.folds());
    }

    private Program expanded() {
        return pass("gradients", MG, pass("translate", MG, checked, this::translate), Gradients::expand);
    }

    private Program simplified(Program program, boolean folds) {
        return pass("simplify", MG, program, input -> Simplifier.run(input, folds));
    }

    public Program structured(Target target) {
        return structured(mg(), target);
    }

    private Program structured(Program mg, Target target) {
        Program program = target instanceof Cpu ? mg : pass("screen indices", MG, mg, IndexScreening::run);
        program = pass(
                "fuse producers", STRUCTURED, unfused(program), input -> ProducerFusion.run(input, !options.fuses()));
        return options.fuses()
                ? pass("fuse rows", STRUCTURED, program, input -> RowFusion.run(input, target))
                : program;
    }

    private Program unfused(Program mg) {
        return pass("structure", STRUCTURED, mg, input -> Structuring.run(input, options.strictFp()));
    }

    public Unit cpuCode() {
        return cpuCode(structured(options.cpu()));
    }

    /** Code that nobody reads need not tell one repeat of a stretch from another. */
    private Program structuredToRun() {
        Program shared = pass("share repeats", MG, expanded(), RepeatSharing::run);
        return structured(simplified(shared, options.folds()), options.cpu());
    }

    private Unit cpuCode(Program program) {
        return timings.measure("loops", () -> {
            Unit unit = new Unit();
            HostProgram.emit(
                    program,
                    checked.file().stem(),
                    unit,
                    new CpuKernels(unit, options.cpu(), options.strictFp(), options.tuning()));
            return unit;
        });
    }

    /** The two sides of a program for a GPU. */
    public record GpuCode(Unit host, Unit device) {}

    public GpuCode gpuCode(Placement placement) {
        Program program = structured(options.gpu());
        return timings.measure("loops", () -> {
            GpuCode code = new GpuCode(new Unit(), new Unit());
            HostProgram.emit(program, placement, code.host, new GpuKernels(code.host, code.device, options));
            return code;
        });
    }

    public Unit gpuKernels() {
        return gpuCode(Placement.GPU).device;
    }

    public String text(Stage stage) {
        return listing(stage).text();
    }

    public Listing listing(Stage stage) {
        return listing(stage, false);
    }

    /** The text can keep the {@code !dbg} or {@code .loc} that its links were read from. */
    public Listing listing(Stage stage, boolean keepsLocations) {
        return switch (stage) {
            case MLIR ->
                MlirFile.print(pass("spell products", MG, expanded(), MatrixProducts::run), Dialect.MG, keepsLocations);
            case MG -> MlirFile.print(mg(), Dialect.MG, keepsLocations);
            case STRUCTURED -> MlirFile.print(structured(options.cpu()), Dialect.MG, keepsLocations);
            case LOOPS -> LoopPrinter.print(cpuCode());
            case GPU -> LoopPrinter.print(gpuKernels());
            case LLVM -> llvm(cpuCode(), options.cpu(), false, keepsLocations);
            case OPTIMIZED_LLVM -> llvm(cpuCode(), options.cpu(), true, keepsLocations);
            case ASM -> assembly(cpuCode(), options.cpu(), keepsLocations);
            case PTX -> assembly(gpuKernels(), options.gpu(), keepsLocations);
        };
    }

    /** In upstream's dialects alone. Nothing is folded or fused: that is left to whoever takes the text. */
    public String linalg(boolean keepsLocations) {
        Program program = unfused(simplified(expanded(), /* folds= */ false));
        return MlirFile.print(program, Dialect.LINALG, keepsLocations).text();
    }

    /** The host's module and the kernels', under the headings by which LLVM's {@code split-file} parts them. */
    public String gpuLlvm(boolean optimized, boolean keepsLocations) {
        GpuCode code = gpuCode(Placement.GPU);
        return ";--- host.ll\n"
                + llvm(code.host, Cpu.PORTABLE, optimized, keepsLocations).text() + "\n;--- kernels.ll\n"
                + llvm(code.device, options.gpu(), optimized, keepsLocations).text();
    }

    private Listing llvm(Unit unit, Target target, boolean optimized, boolean keepsLocations) {
        Traced module = LlvmWriter.trace(unit, target);
        return module.llvm(
                optimized ? compiled(module, target, Llvm.Product.OPTIMIZED_IR) : module.ir(), keepsLocations);
    }

    private Listing assembly(Unit unit, Target target, boolean keepsLocations) {
        Traced module = LlvmWriter.trace(unit, target);
        return module.assembly(compiled(module, target, Llvm.Product.ASSEMBLY), keepsLocations);
    }

    /** The CPU code, ready to be built into a shared library. */
    public LibrarySource library() {
        return source(cpuCode(structuredToRun()), entries != Entries.DEFS);
    }

    /** The same, with the time of each source line measured. */
    public LibrarySource profiledLibrary() {
        return source(cpuCode(LineMarks.run(structured(options.cpu()), checked.file())), true);
    }

    /** A library of the exports' {@link org.mg.codegen.host.JavaEntries}. */
    public LibrarySource javaLibrary(Placement placement) {
        Unit host = new Unit();
        if (placement == Placement.CPU) {
            CpuKernels kernels = new CpuKernels(host, options.cpu(), options.strictFp(), options.tuning());
            HostProgram.emitForJava(structuredToRun(), placement, host, kernels);
            return source(host, true);
        }
        GpuCode code = new GpuCode(host, new Unit());
        HostProgram.emitForJava(structured(options.gpu()), placement, host, new GpuKernels(host, code.device, options));
        return source(code, placement == Placement.SIMULATOR);
    }

    public LibrarySource executable() {
        Unit unit = cpuCode(structuredToRun());
        ExecutableEntry.addForCpu(unit);
        return source(unit, false);
    }

    private LibrarySource source(Unit unit, boolean exportsRuntime) {
        return timings.measure(
                "llvm text", () -> LibrarySource.of(unit, options.cpu(), options.optimization(), exportsRuntime));
    }

    /** The host program with its PTX. For the simulator that keeps its {@code .loc}, so that a fault has a line. */
    public LibrarySource gpuLibrary(Placement placement) {
        return source(gpuCode(placement), placement == Placement.SIMULATOR);
    }

    public LibrarySource gpuExecutable() {
        GpuCode code = gpuCode(Placement.GPU);
        ExecutableEntry.addForGpu(code.host, options.gpu());
        return source(code, false);
    }

    /** The host only waits for the GPU, so its code is plain, and suits any CPU. */
    private LibrarySource source(GpuCode code, boolean keepsLocations) {
        return timings.measure("llvm text", () -> {
            Traced kernels = LlvmWriter.trace(code.device, options.gpu());
            EmbeddedPtx ptx = new EmbeddedPtx(
                    keepsLocations + " " + options.gpu().clangFlags() + options.optimization() + kernels.ir(),
                    () -> assembly(code.device, options.gpu(), keepsLocations).text());
            return LibrarySource.of(code.host, Cpu.PORTABLE, Math.min(options.optimization(), 1), true)
                    .with(ptx);
        });
    }

    private String compiled(Traced module, Target target, Llvm.Product product) {
        return timings.measure(
                "clang",
                () -> new String(
                        Llvm.installed().compile(module.ir(), target, options.optimization(), product), UTF_8));
    }

    private Program translate(CheckedProgram source) {
        if (MlirFile.isOne(source.file())) {
            return MlirFile.program(source, entries != Entries.TOP_LEVEL, entries != Entries.DEFS, options.strictFp());
        }
        Translator translator = new Translator(options.strictFp());
        return new Program(
                entries == Entries.TOP_LEVEL
                        ? List.of()
                        : source.exports().stream().map(translator::export).toList(),
                entries == Entries.DEFS ? Optional.empty() : Optional.of(translator.function(source.main())));
    }

    /** Times a pass, and with {@code --debug} verifies what it gives. */
    private <T> Program pass(String name, Verifier.Level level, T input, Function<T, Program> run) {
        Program program = timings.measure(name, () -> run.apply(input));
        if (options.verifies()) {
            Verifier.verify(program, level, name);
        }
        return program;
    }
}
