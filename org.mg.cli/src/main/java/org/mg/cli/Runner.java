package org.mg.cli;

import java.util.Optional;
import java.util.function.Consumer;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.gpu.GpuDevice;
import org.mg.interpreter.Interpreter;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.cuda.CudaDevice;
import org.mg.simulator.KernelStatistics;
import org.mg.simulator.Simulator;

/** Runs programs on one device, which it keeps open. */
final class Runner implements AutoCloseable {
    enum Device {
        CPU,
        CUDA,
        SIM,
        REFERENCE
    }

    static final String DEVICES =
            "cpu (default); cuda: an NVIDIA GPU; sim: the GPU's code in a simulator; or reference: a slow, plain interpreter.";

    /** A library to load, and what to do with its runtime for each run. */
    record Job(LibrarySource library, Consumer<NativeRuntime> start) {}

    private final Device device;
    private final Timings timings;
    private final Optional<GpuDevice> gpu;

    Runner(Device device, Timings timings) {
        this.device = device;
        this.timings = timings;
        this.gpu = switch (device) {
            case CUDA -> Optional.of(timings.measure("open the GPU", CudaDevice::open));
            case SIM -> Optional.of(new Simulator());
            case CPU, REFERENCE -> Optional.empty();
        };
    }

    Pipeline pipeline(Input program, Options options) {
        return new Pipeline(
                program,
                Entries.TOP_LEVEL,
                gpu.filter(_ -> device == Device.CUDA)
                        .map(open -> options.withGpu(Gpu.newestFor(open.computeCapability())))
                        .orElse(options)
                        .mappingTables(),
                timings);
    }

    Job job(Pipeline pipeline) {
        return switch (device) {
            case CPU -> new Job(pipeline.libraries().cpu(), NativeRuntime::runProgram);
            case CUDA, SIM ->
                new Job(
                        pipeline.libraries().gpu(device == Device.SIM ? Placement.SIMULATOR : Placement.GPU),
                        runtime -> runtime.runProgram(gpu.orElseThrow()));
            case REFERENCE -> {
                if (!(pipeline.input() instanceof Input.Source(CheckedProgram checked))) {
                    throw Exit.usage("--device reference runs only .mg files");
                }
                yield new Job(
                        LibrarySource.runtimeAlone(),
                        runtime -> Interpreter.run(
                                checked, runtime, pipeline.options().strictFp()));
            }
        };
    }

    /** Of the simulator's launches so far. */
    String statistics() {
        Simulator simulator = (Simulator) gpu.orElseThrow();
        return KernelStatistics.table(simulator.statistics()) + "Waits for the GPU: " + simulator.waits() + "\n";
    }

    @Override
    public void close() {
        gpu.ifPresent(GpuDevice::close);
    }
}
