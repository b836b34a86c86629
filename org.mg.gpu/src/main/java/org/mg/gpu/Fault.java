package org.mg.gpu;

import java.util.Optional;

/**
 * What a thread of a kernel did wrong.
 *
 * @param problem one sentence that names no place
 * @param other the earlier access of a race, or the barrier at which another thread waits
 */
public record Fault(Cause cause, String problem, String kernel, Place place, Optional<Place> other) {
    public enum Cause {
        OUT_OF_BOUNDS,
        USE_AFTER_FREE,
        MISALIGNED,
        UNINITIALISED,
        READ_ONLY,
        RACE,
        DIVERGENT_BARRIER,
        DIVERGENT_SHUFFLE,
        DIVISION_BY_ZERO,
        TRAP
    }

    /** What the PTX's {@code .file} and {@code .loc} say. */
    public record Position(String file, int line, int column) {
        @Override
        public String toString() {
            return file + ":" + line + (column == 0 ? "" : ":" + column);
        }
    }

    public record Place(Dim3 block, Dim3 thread, int ptxLine, Optional<Position> source) {
        @Override
        public String toString() {
            return "block " + block + ", thread " + thread + ", at "
                    + source.map(position -> position + ", ").orElse("") + "PTX line " + ptxLine;
        }
    }

    @Override
    public String toString() {
        return problem + "\n  in kernel " + kernel + ", " + place
                + other.map(there -> "\n  the other is " + there).orElse("");
    }
}
