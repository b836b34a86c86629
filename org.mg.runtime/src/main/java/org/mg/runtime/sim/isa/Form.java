package org.mg.runtime.sim.isa;

import org.mg.runtime.sim.machine.Action;

/** The meaning of one mnemonic, modifiers and types included. */
@FunctionalInterface
interface Form {
    Action decode(Operands operands);
}
