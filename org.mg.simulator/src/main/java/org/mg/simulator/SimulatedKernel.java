package org.mg.simulator;

import static java.lang.foreign.ValueLayout.ADDRESS;

import com.google.common.base.Suppliers;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.GpuDevice;
import org.mg.simulator.machine.Counters;
import org.mg.simulator.machine.DecodedKernel;
import org.mg.simulator.machine.Machine;
import org.mg.simulator.memory.MemoryRegion;

/** A kernel in the simulator. A launch is held to CUDA's limits, and has ended when it returns. */
public final class SimulatedKernel implements GpuDevice.Kernel {
    private static final Dim3 LARGEST_GRID = new Dim3(Integer.MAX_VALUE, 65_535, 65_535);
    private static final Dim3 LARGEST_BLOCK = new Dim3(1024, 1024, 64);

    private final Machine machine;
    private final DecodedKernel program;
    private final Counters counters = new Counters();
    private final Supplier<Machine.Prepared> prepared;

    SimulatedKernel(Machine machine, DecodedKernel program) {
        this.machine = machine;
        this.program = program;
        this.prepared = Suppliers.memoize(() -> new Machine.Prepared(program, counters));
    }

    /** The number of bytes in each parameter. */
    public List<Integer> parameterSizes() {
        return program.parameters().stream().map(region -> (int) region.size()).toList();
    }

    @Override
    public void launch(Dim3 grid, Dim3 block, MemorySegment parameters) {
        requireWithin("grid", grid, LARGEST_GRID);
        requireWithin("block", block, LARGEST_BLOCK);
        long mostThreads = Math.min(
                Machine.MOST_THREADS,
                program.kernel().largestBlock().orElse(LARGEST_BLOCK).count());
        if (block.count() > mostThreads) {
            throw refusal("the block " + block + " has more than the " + mostThreads + " threads allowed");
        }
        Dim3 required = program.kernel().requiredBlock().orElse(block);
        if (!block.equals(required)) {
            throw refusal("the block is " + block + ", but .reqntid demands " + required);
        }
        pass(parameters);
        machine.launch(prepared.get(), grid, block);
    }

    private void requireWithin(String what, Dim3 size, Dim3 largest) {
        if (size.x() == 0 || size.y() == 0 || size.z() == 0) {
            throw refusal("the " + what + " " + size + " is empty");
        }
        if (exceeds(size.x(), largest.x()) || exceeds(size.y(), largest.y()) || exceeds(size.z(), largest.z())) {
            throw refusal("the " + what + " " + size + " is outside CUDA's limit of " + largest);
        }
    }

    private static boolean exceeds(int extent, int largest) {
        return extent < 0 || extent > largest;
    }

    private void pass(MemorySegment parameters) {
        List<MemoryRegion> regions = program.parameters();
        MemorySegment pointers = parameters.reinterpret(ADDRESS.byteSize() * regions.size());
        for (int index = 0; index < regions.size(); index++) {
            MemorySegment value = pointers.address() == 0 ? pointers : pointers.getAtIndex(ADDRESS, index);
            if (value.address() == 0) {
                throw refusal("parameter " + (index + 1) + " is missing");
            }
            MemoryRegion region = regions.get(index);
            region.copyFromHost(region.start(), value.reinterpret(region.size()));
        }
    }

    private DeviceException refusal(String problem) {
        return DeviceException.refused("cannot launch " + program.name() + ": " + problem);
    }

    KernelStatistics statistics() {
        return KernelStatistics.of(program.name(), counters);
    }
}
