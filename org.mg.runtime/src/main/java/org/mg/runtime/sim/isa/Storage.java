package org.mg.runtime.sim.isa;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.mg.runtime.sim.machine.Source;
import org.mg.runtime.sim.machine.Source.Register;
import org.mg.runtime.sim.memory.KernelMemory;
import org.mg.runtime.sim.memory.Region;
import org.mg.runtime.sim.ptx.Space;
import org.mg.runtime.sim.ptx.Statement.Variable;
import org.mg.runtime.sim.ptx.Type;

/**
 * Gives a place to each variable that a kernel uses. Nothing is recursive, so one place serves all calls of a function.
 * The parameters of calls live in registers, eight bytes to each.
 */
final class Storage {
    private final ModuleStorage module;
    private final KernelMemory memory;
    private final IdentityHashMap<Variable, Region> regions = new IdentityHashMap<>();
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

    Region region(Variable variable) {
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
        return hidden.computeIfAbsent(purpose, _ -> new Register(registerCount++, Type.B64));
    }
}
