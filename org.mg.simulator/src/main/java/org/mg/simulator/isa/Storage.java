package org.mg.simulator.isa;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.memory.KernelMemory;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;
import org.mg.simulator.ptx.Statement.Variable;

/**
 * Assigns a register or memory to each variable of a kernel. Recursion is refused, so all calls of a function can share
 * one place for each variable. Call parameters live in registers, eight bytes in each.
 */
final class Storage {
    private final ModuleStorage module;
    private final KernelMemory memory;
    private final IdentityHashMap<Variable, MemoryRegion> regions = new IdentityHashMap<>();
    private final IdentityHashMap<Variable, Map<String, Register>> registers = new IdentityHashMap<>();
    private final Map<String, Register> hidden = new HashMap<>();
    private int registerCount;

    Storage(ModuleStorage module, List<Variable> kernelParameters) {
        this.module = module;
        this.memory = new KernelMemory(module.memory());
        kernelParameters.forEach(this::region);
    }

    KernelMemory memory() {
        return memory;
    }

    int registerCount() {
        return registerCount;
    }

    Source constant(long value) {
        return module.constant(value);
    }

    boolean isKernelParameter(Variable variable) {
        return variable.space() == Space.PARAM && regions.containsKey(variable);
    }

    MemoryRegion region(Variable variable) {
        return variable.space() == Space.GLOBAL || variable.space() == Space.CONST
                ? module.region(variable)
                : regions.computeIfAbsent(variable, memory::add);
    }

    Register register(Variable declaration, String name) {
        return registers
                .computeIfAbsent(declaration, _ -> new HashMap<>())
                .computeIfAbsent(name, _ -> new Register(registerCount++, declaration.type()));
    }

    Register word(Variable parameter, long index) {
        return register(parameter, Long.toString(index));
    }

    /** A register that the PTX cannot name. */
    Register hidden(String purpose) {
        return hidden.computeIfAbsent(purpose, _ -> new Register(registerCount++, PtxType.B64));
    }
}
