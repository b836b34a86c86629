package org.mg.runtime.api;

import java.util.Optional;
import java.util.stream.Collectors;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.codegen.toolchain.ThisMachine;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.DefRunner;
import org.mg.runtime.cuda.CudaDevice;
import org.mg.runtime.library.NativeLibrary;
import org.mg.simulator.Simulator;

/** Opens a device, and builds a program's defs for it, or finds them in the user's cache. */
final class Loader {
    private Loader() {}

    static DefRunner load(Input program, Device device) {
        ThisMachine.require(System.getProperties());
        return switch (device) {
            case CPU ->
                new DefRunner(
                        build(program, Options.defaults(), Placement.CPU),
                        program.precision(),
                        program.file().directory(),
                        0,
                        Optional.empty());
            case CUDA -> loadOn(CudaDevice.open(), Placement.GPU, program);
            case SIMULATOR -> loadOn(new Simulator(), Placement.SIMULATOR, program);
        };
    }

    private static DefRunner loadOn(GpuDevice gpu, Placement placement, Input program) {
        try {
            Options options = Options.defaults().withGpu(Gpu.newestFor(gpu.computeCapability()));
            return new DefRunner(
                    build(program, options, placement),
                    program.precision(),
                    program.file().directory(),
                    0,
                    Optional.of(gpu));
        } catch (RuntimeException | Error e) {
            gpu.close();
            throw e;
        }
    }

    static Bundle bundle(Input program) {
        return new Bundle(
                program,
                ThisMachine.require(System.getProperties()).cpus().stream()
                        .collect(Collectors.toMap(
                                Cpu::toString,
                                cpu -> builder()
                                        .content(source(
                                                program, Options.defaults().withCpu(cpu), Placement.CPU)))));
    }

    private static NativeLibrary build(Input program, Options options, Placement placement) {
        return builder().with(source(program, options, placement), NativeLibrary::new);
    }

    private static LibrarySource source(Input program, Options options, Placement placement) {
        return new Pipeline(program, Entries.DEFS, options, new Timings())
                .libraries()
                .forCallers(placement);
    }

    private static LibraryBuilder builder() {
        return new LibraryBuilder(Optional.of(LibraryCache.ofUser(System.getenv())), Optional.empty());
    }
}
