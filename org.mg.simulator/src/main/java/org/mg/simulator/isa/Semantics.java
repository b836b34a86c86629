package org.mg.simulator.isa;

import org.mg.simulator.machine.Action;

/** The meaning of one mnemonic, modifiers and types included. */
@FunctionalInterface
interface Semantics {
    Action decode(Operands operands);
}
