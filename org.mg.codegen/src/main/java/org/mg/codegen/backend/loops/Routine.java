package org.mg.codegen.backend.loops;

import java.util.ArrayList;
import java.util.List;

/** A function of the loop IR. */
public record Routine(
        String name, Role role, Type result, List<Val.Register> parameters, List<Instruction> body, String comment) {

    public enum Role {
        /** Called from outside the library. */
        ENTRY,
        /** An entry that runs on any CPU, so that it can refuse one that is too old for the other routines. */
        PORTABLE_ENTRY,
        /** Calls kernels and the runtime. Worth little optimisation. */
        HOST,
        /** Does the arithmetic. */
        KERNEL,
        /** Copied into each object file that uses it, where it can be inlined. */
        HELPER,
        /** A helper that must be inlined, so that the stack memory which it is given can become registers. */
        INLINED,
        /** Launched on a grid of GPU threads. */
        GPU_KERNEL;

        public boolean isEntry() {
            return this == ENTRY || this == PORTABLE_ENTRY;
        }
    }

    /** The instructions with this opcode, at any depth. */
    public List<Instruction.Compute> find(Opcode opcode) {
        List<Instruction.Compute> found = new ArrayList<>();
        Instruction.walk(body, instruction -> {
            if (instruction instanceof Instruction.Compute compute && compute.opcode() == opcode) {
                found.add(compute);
            }
        });
        return found;
    }

    /** The number of instructions, as a measure of compile time. */
    public int size() {
        int[] count = {0};
        Instruction.walk(body, instruction -> count[0] += instruction instanceof Instruction.From ? 0 : 1);
        return count[0];
    }
}
