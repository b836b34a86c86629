package org.mg.tests.gpu;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.gpu.GpuDevice;
import org.mg.simulator.Simulator;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** A simulator that notes what the host asks of it. With {@link Placement#GPU}, the host treats it as a real GPU. */
class WatchedDevice implements GpuDevice {
    private static final Options UNFOLDED =
            new Options(1, false, true, false, true, Cpu.host().plainest(), Gpu.SM_80);

    final Simulator simulator;
    final List<Long> allocations = new ArrayList<>();
    final List<Long> uploads = new ArrayList<>();
    final List<Long> downloads = new ArrayList<>();
    final List<String> kernelsSought = new ArrayList<>();
    int modules;
    int mostAllocated;
    private final Placement placement;

    WatchedDevice(Placement placement) {
        this(placement, new Simulator());
    }

    WatchedDevice(Placement placement, Simulator simulator) {
        this.placement = placement;
        this.simulator = simulator;
    }

    Run run(String source) throws UnreadableFileException {
        return run(Run.written(source));
    }

    Run run(Path file) throws UnreadableFileException {
        SourceFile source = SourceFile.read(file);
        Pipeline pipeline = new Pipeline(FrontEnd.get().check(source), Entries.TOP_LEVEL, UNFOLDED);
        return Run.of(new LibraryBuilder(Optional.empty(), Optional.empty())
                .with(
                        pipeline.libraries().gpu(placement),
                        library -> Outcome.ofLibrary(library, source.directory(), this, new ByteArrayOutputStream())));
    }

    @Override
    public int computeCapability() {
        return simulator.computeCapability();
    }

    @Override
    public boolean checksMemory() {
        return placement == Placement.SIMULATOR;
    }

    @Override
    public long allocate(long bytes) {
        long address = simulator.allocate(bytes);
        allocations.add(bytes);
        mostAllocated = Math.max(mostAllocated, simulator.liveAllocations());
        return address;
    }

    @Override
    public void free(long address) {
        simulator.free(address);
    }

    @Override
    public void copyToDevice(long destination, MemorySegment source) {
        uploads.add(source.byteSize());
        simulator.copyToDevice(destination, source);
    }

    @Override
    public void copyFromDevice(MemorySegment destination, long source) {
        downloads.add(destination.byteSize());
        simulator.copyFromDevice(destination, source);
    }

    @Override
    public void copyWithinDevice(long destination, long source, long bytes) {
        simulator.copyWithinDevice(destination, source, bytes);
    }

    @Override
    public LoadedModule load(String ptx) {
        modules++;
        LoadedModule module = simulator.load(ptx);
        return name -> {
            kernelsSought.add(name);
            return module.kernel(name);
        };
    }

    @Override
    public void synchronize() {
        simulator.synchronize();
    }

    @Override
    public void close() {
        simulator.close();
    }
}
