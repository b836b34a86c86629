package org.mg.codegen.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.backend.llvm.LlvmWriter;
import org.mg.codegen.backend.llvm.PtxCache;
import org.mg.codegen.backend.llvm.PtxLayout;
import org.mg.codegen.backend.llvm.Traced;
import org.mg.codegen.backend.loops.LoopPrinter;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.ir.Program;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Target;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.mlir.write.Dialect;
import org.mg.codegen.toolchain.Llvm;

/**
 * Shows the stages of a pipeline as text.
 *
 * @param keepsLocations whether the text keeps the {@code loc}, {@code !dbg} or {@code .loc} that links are read from
 */
public record Listings(Pipeline pipeline, boolean keepsLocations) {
    public String text(Stage stage) {
        return of(stage).text();
    }

    public Listing of(Stage stage) {
        Cpu cpu = pipeline.options().cpu();
        return switch (stage) {
            case MLIR -> mlir(pipeline.after(Pipeline.AS_WRITTEN, cpu));
            case MG -> mlir(pipeline.mg());
            case STRUCTURED -> mlir(pipeline.structured(cpu));
            case LOOPS -> LoopPrinter.print(cpuCode());
            case GPU -> LoopPrinter.print(gpuKernels());
            case LLVM -> llvm(cpuCode(), cpu, false);
            case OPTIMIZED_LLVM -> llvm(cpuCode(), cpu, true);
            case ASM -> assembly(cpuCode(), cpu);
            case PTX -> assembly(gpuKernels(), pipeline.options().gpu());
        };
    }

    /** The PTX, of which LLVM compiles only the kernels that the cache lacks. */
    public Listing ptx(PtxCache cache) {
        Unit kernels = gpuKernels();
        Gpu gpu = pipeline.options().gpu();
        return cache.listing(kernels, gpu, module -> compiled(module, gpu, Llvm.Product.ASSEMBLY))
                .orElseGet(() -> assembly(kernels, gpu));
    }

    /** In upstream's dialects alone. Nothing is folded or fused: that is left to whoever takes the text. */
    public String linalg() {
        Options options = pipeline.options().withoutFolding();
        Program program = new Pipeline(pipeline.input(), pipeline.entries(), options, pipeline.timings())
                .after(Pipeline.FOR_UPSTREAM, options.cpu());
        return MlirFile.print(program, Dialect.LINALG, keepsLocations).text();
    }

    /** The host's module and the kernels', under the headings by which LLVM's {@code split-file} parts them. */
    public String gpuLlvm(boolean optimized) {
        Pipeline.GpuCode code = gpuCode();
        return ";--- host.ll\n"
                + llvm(code.host(), pipeline.options().cpu().plainest(), optimized)
                        .text() + "\n;--- kernels.ll\n"
                + llvm(code.device(), pipeline.options().gpu(), optimized).text();
    }

    private Unit cpuCode() {
        return pipeline.cpuCode(pipeline.structured(pipeline.options().cpu()));
    }

    private Unit gpuKernels() {
        return gpuCode().device();
    }

    Pipeline.GpuCode gpuCode() {
        return pipeline.gpuCode(pipeline.structured(pipeline.options().gpu()), Placement.GPU);
    }

    private Listing mlir(Program program) {
        return MlirFile.print(program, Dialect.MG, keepsLocations);
    }

    private Listing llvm(Unit unit, Target target, boolean optimized) {
        Traced module = LlvmWriter.trace(unit, target);
        return module.llvm(
                optimized ? compiled(module, target, Llvm.Product.OPTIMIZED_IR) : module.ir(), keepsLocations);
    }

    private Listing assembly(Unit unit, Target target) {
        return assembly(LlvmWriter.trace(unit, target), target);
    }

    Listing assembly(Traced module, Target target) {
        return module.assembly(compiled(module, target, Llvm.Product.ASSEMBLY), keepsLocations);
    }

    private String compiled(Traced module, Target target, Llvm.Product product) {
        int optimization = pipeline.options().optimization();
        String text = pipeline.timings()
                .measure(
                        "clang",
                        () -> new String(Llvm.installed().compile(module.ir(), target, optimization, product), UTF_8));
        return target instanceof Gpu && product == Llvm.Product.ASSEMBLY ? PtxLayout.of(text) : text;
    }
}
