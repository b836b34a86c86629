package org.mg.simulator.ptx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a function's body. Each {@code line} is a line of the PTX text. */
public sealed interface Statement {
    /**
     * A declaration in any state space.
     *
     * @param range the {@code n} of {@code %r<n>}, which declares as many numbered registers; otherwise 0
     */
    record Variable(
            int line,
            Space space,
            PtxType type,
            String name,
            int range,
            int alignment,
            long bytes,
            List<PtxOperand.Literal> initial)
            implements Statement {}

    record Label(String name) implements Statement {}

    /** The table of an indexed branch. */
    record BranchTargets(String name, List<String> labels) implements Statement {}

    /** Statements in braces, with names of their own. */
    record Nested(List<Statement> statements) implements Statement {}

    /** A {@code .loc}, which holds for the instructions after it. */
    record Location(int file, int line, int column) implements Statement {}

    record Instruction(int line, @Nullable PtxOperand guard, String mnemonic, List<PtxOperand> operands)
            implements Statement {}
}
