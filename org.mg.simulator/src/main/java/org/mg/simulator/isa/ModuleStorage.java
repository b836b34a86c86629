package org.mg.simulator.isa;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.mg.simulator.machine.Source;
import org.mg.simulator.memory.GlobalMemory;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.Statement.Variable;

/** What the kernels of a module share: its global and constant variables, and the constants of its instructions. */
final class ModuleStorage {
    private final GlobalMemory memory;
    private final IdentityHashMap<Variable, MemoryRegion> regions = new IdentityHashMap<>();
    private final Map<Long, Source> constants = new HashMap<>();

    ModuleStorage(GlobalMemory memory) {
        this.memory = memory;
    }

    GlobalMemory memory() {
        return memory;
    }

    Source constant(long value) {
        return constants.computeIfAbsent(value, Source::constant);
    }

    MemoryRegion region(Variable variable) {
        return regions.computeIfAbsent(variable, this::initialised);
    }

    /** What the initialiser leaves out is zero. */
    private MemoryRegion initialised(Variable variable) {
        MemoryRegion region = memory.add(variable.name(), variable.space(), variable.bytes(), variable.alignment());
        int size = variable.type().bytes();
        for (int index = 0; index < variable.initial().size(); index++) {
            region.set(
                    region.start() + (long) index * size,
                    0,
                    size,
                    variable.initial().get(index).as(variable.type()));
        }
        region.markWritten(region.start(), region.size());
        return region;
    }
}
