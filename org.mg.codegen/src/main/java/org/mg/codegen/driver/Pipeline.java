package org.mg.codegen.driver;

import static com.google.common.base.Preconditions.checkArgument;
import static org.mg.codegen.driver.Pass.ADD_PRODUCTS;
import static org.mg.codegen.driver.Pass.BATCH_LAUNCHES;
import static org.mg.codegen.driver.Pass.CHECK_NAN;
import static org.mg.codegen.driver.Pass.CHECK_ONCE;
import static org.mg.codegen.driver.Pass.FLATTEN_CONCATS;
import static org.mg.codegen.driver.Pass.FUSE;
import static org.mg.codegen.driver.Pass.FUSE_ROWS;
import static org.mg.codegen.driver.Pass.FUSE_SCORES;
import static org.mg.codegen.driver.Pass.GRADIENTS;
import static org.mg.codegen.driver.Pass.ONE_HOT_PRODUCTS;
import static org.mg.codegen.driver.Pass.PARALLEL_ALGORITHMS;
import static org.mg.codegen.driver.Pass.SCREEN_INDICES;
import static org.mg.codegen.driver.Pass.SHARE_REPEATS;
import static org.mg.codegen.driver.Pass.SIMPLIFY;
import static org.mg.codegen.driver.Pass.SPELL_PRODUCTS;
import static org.mg.codegen.driver.Pass.SPLIT_LOOPS;
import static org.mg.codegen.driver.Pass.STRUCTURE;
import static org.mg.codegen.driver.Pass.UNROLL_REDUCTIONS;

import java.util.List;
import java.util.function.Supplier;
import org.mg.codegen.backend.cpu.CpuKernels;
import org.mg.codegen.backend.gpu.Arithmetic;
import org.mg.codegen.backend.gpu.GpuKernels;
import org.mg.codegen.backend.host.HostProgram;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.verify.Verifier;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Target;
import org.mg.dsl.program.CheckedProgram;

/**
 * The way from an input, through a list of passes, to the loop IR. {@link Listings} and {@link Libraries} take it
 * from there. Deep programs need a {@link org.mg.dsl.util.DeepStack}.
 */
public record Pipeline(Input input, Entries entries, Options options, Timings timings) {
    /** For {@code mgc mlir}, which keeps close to the source. */
    static final List<Pass> AS_WRITTEN = List.of(GRADIENTS, SPELL_PRODUCTS);

    /** For upstream MLIR's tools, which do their own fusing. */
    static final List<Pass> FOR_UPSTREAM = List.of(GRADIENTS, SIMPLIFY, STRUCTURE);

    /** As far as the {@code mg} stage. */
    private static final List<Pass> ON_TENSORS = List.of(GRADIENTS, SIMPLIFY);

    private static final List<Pass> TO_RUN_ON_CPU = List.of(
            GRADIENTS,
            CHECK_NAN,
            SHARE_REPEATS,
            SIMPLIFY,
            FLATTEN_CONCATS,
            ONE_HOT_PRODUCTS,
            STRUCTURE,
            ADD_PRODUCTS,
            SPLIT_LOOPS,
            FUSE,
            UNROLL_REDUCTIONS,
            FUSE_ROWS);

    /** Sharing repeats saves compile time. Listings and profiles do without, since it merges their source lines. */
    private static final List<Pass> FOR_CPU =
            TO_RUN_ON_CPU.stream().filter(pass -> pass != SHARE_REPEATS).toList();

    private static final List<Pass> TO_RUN_ON_GPU = List.of(
            GRADIENTS,
            CHECK_NAN,
            SHARE_REPEATS,
            SIMPLIFY,
            FLATTEN_CONCATS,
            CHECK_ONCE,
            SCREEN_INDICES,
            PARALLEL_ALGORITHMS,
            STRUCTURE,
            SPLIT_LOOPS,
            FUSE,
            FUSE_SCORES,
            FUSE_ROWS,
            BATCH_LAUNCHES);

    private static final List<Pass> FOR_GPU =
            TO_RUN_ON_GPU.stream().filter(pass -> pass != SHARE_REPEATS).toList();

    /** The two sides of a program for a GPU. */
    record GpuCode(Unit host, Unit device) {}

    public Pipeline {
        checkArgument(!input.hasErrors(), "%s has errors", input.file());
    }

    public Pipeline(CheckedProgram program, Entries entries, Options options) {
        this(new Input.Source(program), entries, options, new Timings());
    }

    /** The IR of whole-tensor operations, as the {@code mg} stage shows it. */
    public Program mg() {
        return after(ON_TENSORS, options.cpu());
    }

    /** The IR of fused kernels. */
    public Program structured(Target target) {
        return switch (target) {
            case Cpu cpu -> after(FOR_CPU, cpu);
            case Gpu gpu -> after(FOR_GPU, gpu);
        };
    }

    Program structuredToRun() {
        return after(TO_RUN_ON_CPU, options.cpu());
    }

    Program structuredToRunOnGpu() {
        return after(TO_RUN_ON_GPU, options.gpu());
    }

    Program after(List<Pass> passes, Target target) {
        return run(passes, step("translate", Verifier.Level.MG, () -> input.translate(entries, options)), target);
    }

    public Program run(List<Pass> passes, Program start, Target target) {
        Program program = start;
        for (Pass pass : passes) {
            if (!pass.isWanted(options)) {
                continue;
            }
            Program before = program;
            program = step(pass.toString(), pass.level, () -> pass.run(before, options, target));
        }
        return program;
    }

    /** Times a step, and with {@code --debug} verifies what it gives. */
    private Program step(String name, Verifier.Level level, Supplier<Program> work) {
        Program program = timings.measure(name, work);
        if (options.verifies()) {
            Verifier.verify(program, level, name);
        }
        return program;
    }

    Unit cpuCode(Program structured) {
        Unit unit = new Unit();
        timings.measure("loops", () -> HostProgram.emit(structured, input.file().stem(), unit, cpuKernels(unit)));
        return unit;
    }

    GpuCode gpuCode(Program program, Placement placement) {
        GpuCode code = new GpuCode(new Unit(), new Unit());
        timings.measure("loops", () -> HostProgram.emit(program, placement, code.host, gpuKernels(code)));
        return code;
    }

    CpuKernels cpuKernels(Unit unit) {
        return new CpuKernels(
                unit, options.cpu(), options.strictFp(), options.kernels().tuning());
    }

    GpuKernels gpuKernels(GpuCode code) {
        return new GpuKernels(
                code.host,
                options.cpu().plainest(),
                code.device,
                new Arithmetic(
                        options.gpu(), options.strictFp(), options.kernels().allowsTf32()),
                options.kernels().abi(),
                options.kernels().indexBits());
    }

    public Listings listings() {
        return new Listings(this, /* keepsLocations= */ false);
    }

    public Libraries libraries() {
        return new Libraries(this);
    }
}
