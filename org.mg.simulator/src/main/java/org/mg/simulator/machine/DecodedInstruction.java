package org.mg.simulator.machine;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.Fault.Position;

/**
 * A decoded instruction.
 *
 * @param targets where it may jump
 * @param continues whether a lane may go on to the next step
 */
public record DecodedInstruction(
        Action action,
        @Nullable Source guard,
        List<Label> targets,
        boolean continues,
        int ptxLine,
        Optional<Position> source) {

    /** The target of a branch. It is mutable, because a forward branch is decoded before its target. */
    public static final class Label {
        private int step;

        public void place(int index) {
            step = index;
        }

        public int step() {
            return step;
        }
    }
}
