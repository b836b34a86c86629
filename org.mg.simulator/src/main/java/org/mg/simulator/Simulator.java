package org.mg.simulator;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.gpu.DeviceException;
import org.mg.gpu.GpuDevice;
import org.mg.simulator.isa.Decoder;
import org.mg.simulator.machine.DecodedKernel;
import org.mg.simulator.machine.Machine;
import org.mg.simulator.memory.GlobalMemory;
import org.mg.simulator.memory.Violation;
import org.mg.simulator.ptx.PtxModule;

/** A device that executes PTX text on the CPU and checks every access. See docs/simulator.md. */
public final class Simulator implements GpuDevice {
    /** A simulated byte takes four of Java's heap with its access history. The rest is for the compiler. */
    private static final int HEAP_BYTES_PER_BYTE = 6;

    private final Machine machine = new Machine();
    private final GlobalMemory memory;
    private long launchesAwaited;
    private long waits;
    private final List<SimulatedKernel> kernels = new ArrayList<>();

    public static final class SimulatedModule implements LoadedModule {
        private final Map<String, SimulatedKernel> kernels = new HashMap<>();

        private SimulatedModule() {}

        @Override
        public SimulatedKernel kernel(String name) {
            SimulatedKernel kernel = kernels.get(name);
            if (kernel == null) {
                throw DeviceException.refused("the PTX module has no kernel named " + name);
            }
            return kernel;
        }
    }

    public Simulator() {
        this(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_BYTE);
    }

    /** A device with this many bytes of global memory. */
    public Simulator(long capacity) {
        memory = new GlobalMemory(capacity);
    }

    @Override
    public int computeCapability() {
        return 80;
    }

    @Override
    public boolean checksMemory() {
        return true;
    }

    @Override
    public long allocate(long bytes) {
        return bytes == 0 ? 0 : memory.allocate(bytes).start();
    }

    @Override
    public void free(long address) {
        if (address != 0) {
            memory.free(address);
        }
    }

    @Override
    public void copyToDevice(long destination, MemorySegment source) {
        long bytes = source.byteSize();
        copy("to", bytes, () -> memory.find(destination, bytes).copyFromHost(destination, source));
    }

    @Override
    public void copyFromDevice(MemorySegment destination, long source) {
        synchronize();
        long bytes = destination.byteSize();
        copy("from", bytes, () -> memory.find(source, bytes).copyToHost(destination, source));
    }

    @Override
    public void copyWithinDevice(long destination, long source, long bytes) {
        copy(
                "within",
                bytes,
                () -> memory.find(destination, bytes).copyFrom(memory.find(source, bytes), source, destination, bytes));
    }

    private static void copy(String direction, long bytes, Runnable copy) {
        try {
            if (bytes != 0) {
                copy.run();
            }
        } catch (Violation violation) {
            throw DeviceException.refused(violation.describe("a copy " + direction + " the device", bytes));
        }
    }

    @Override
    public SimulatedModule load(String ptx) {
        SimulatedModule module = new SimulatedModule();
        for (DecodedKernel program : Decoder.decode(PtxModule.parse(ptx), memory)) {
            SimulatedKernel kernel = new SimulatedKernel(machine, program);
            module.kernels.put(program.name(), kernel);
            kernels.add(kernel);
        }
        return module;
    }

    @Override
    public void synchronize() {
        waits += machine.launches() > launchesAwaited ? 1 : 0;
        launchesAwaited = machine.launches();
    }

    /** How often the host would have waited for a GPU's kernels to end. */
    public long waits() {
        return waits;
    }

    /** The kernels that have been launched, in the order of their modules' text. Closing does not lose them. */
    public List<KernelStatistics> statistics() {
        return kernels.stream()
                .map(SimulatedKernel::statistics)
                .filter(statistics -> statistics.launches() > 0)
                .toList();
    }

    /** The allocations that have not been freed; modules' variables do not count. */
    public int liveAllocations() {
        return memory.liveAllocations();
    }

    @Override
    public void close() {
        memory.clear();
    }
}
