package org.mg.runtime.sim.machine;

import java.util.List;
import org.mg.runtime.sim.memory.KernelMemory;
import org.mg.runtime.sim.memory.Region;
import org.mg.runtime.sim.ptx.PtxModule.Function;

/** A decoded kernel, with the functions that it calls inlined. Its last step ends every thread that reaches it. */
public record Program(Function kernel, List<Step> steps, int registers, List<Region> parameters, KernelMemory memory) {
    public String name() {
        return kernel.name();
    }
}
