package org.mg.codegen.driver;

import org.mg.codegen.backend.host.ExecutableEntry;
import org.mg.codegen.backend.host.HostProgram;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.backend.llvm.LlvmWriter;
import org.mg.codegen.backend.llvm.Traced;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.ir.Program;
import org.mg.codegen.passes.LineMarks;
import org.mg.codegen.toolchain.EmbeddedPtx;
import org.mg.codegen.toolchain.LibrarySource;

/** Makes what a {@link org.mg.codegen.toolchain.LibraryBuilder} builds into a shared library or an executable. */
public record Libraries(Pipeline pipeline) {
    public LibrarySource cpu() {
        return source(
                pipeline.cpuCode(pipeline.structuredToRun()), pipeline.entries().topLevel());
    }

    /** For a program with probes. It shares no repeats, since a debugger must find each tensor where its probe saw it. */
    public LibrarySource traced() {
        return source(pipeline.cpuCode(pipeline.structured(pipeline.options().cpu())), true);
    }

    /** For the CPU, with the time of each source line measured. */
    public LibrarySource profiled() {
        Program program = pipeline.structured(pipeline.options().cpu());
        return source(pipeline.cpuCode(LineMarks.run(program, pipeline.input().file())), true);
    }

    /** The host program with its PTX. */
    public LibrarySource gpu(Placement placement) {
        return source(pipeline.gpuCode(pipeline.structuredToRunOnGpu(), placement), placement);
    }

    /** With the exports' {@link org.mg.codegen.backend.host.CallerEntries}. */
    public LibrarySource forCallers(Placement placement) {
        Unit host = new Unit();
        if (placement == Placement.CPU) {
            HostProgram.emitForCallers(pipeline.structuredToRun(), placement, host, pipeline.cpuKernels(host));
            return source(host, true);
        }
        Pipeline.GpuCode code = new Pipeline.GpuCode(host, new Unit());
        HostProgram.emitForCallers(pipeline.structuredToRunOnGpu(), placement, host, pipeline.gpuKernels(code));
        return source(code, placement);
    }

    public LibrarySource cpuExecutable() {
        Unit unit = pipeline.cpuCode(pipeline.structuredToRun());
        ExecutableEntry.addForCpu(unit, pipeline.input().parameters());
        return source(unit, false);
    }

    public LibrarySource gpuExecutable() {
        Pipeline.GpuCode code = pipeline.gpuCode(pipeline.structuredToRunOnGpu(), Placement.GPU);
        ExecutableEntry.addForGpu(
                code.host(), pipeline.input().parameters(), pipeline.options().gpu());
        return source(code, Placement.GPU);
    }

    private LibrarySource source(Unit unit, boolean exportsRuntime) {
        Options options = pipeline.options();
        return pipeline.timings()
                .measure(
                        "llvm text",
                        () -> LibrarySource.of(unit, options.cpu(), options.optimization(), exportsRuntime));
    }

    /** The host only waits for the GPU, so its code is plain, and suits any CPU. */
    private LibrarySource source(Pipeline.GpuCode code, Placement placement) {
        Options options = pipeline.options();
        // The simulator reads .loc, to give the line of a fault.
        Listings listings = new Listings(pipeline, placement == Placement.SIMULATOR);
        return pipeline.timings().measure("llvm text", () -> {
            Traced kernels = LlvmWriter.trace(code.device(), options.gpu());
            EmbeddedPtx ptx = new EmbeddedPtx(
                    listings.keepsLocations() + " " + options.gpu().clangFlags() + options.optimization()
                            + kernels.ir(),
                    () -> listings.assembly(kernels, options.gpu()).text());
            return LibrarySource.of(code.host(), options.cpu().plainest(), Math.min(options.optimization(), 1), true)
                    .with(ptx);
        });
    }
}
