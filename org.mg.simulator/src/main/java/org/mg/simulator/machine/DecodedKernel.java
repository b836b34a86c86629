package org.mg.simulator.machine;

import java.util.List;
import org.mg.simulator.memory.KernelMemory;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxModule.Function;

/** A decoded kernel, with the functions that it calls inlined. Its last step ends every thread that reaches it. */
public record DecodedKernel(
        Function kernel,
        List<DecodedInstruction> steps,
        int registers,
        List<MemoryRegion> parameters,
        KernelMemory memory) {
    public String name() {
        return kernel.name();
    }
}
