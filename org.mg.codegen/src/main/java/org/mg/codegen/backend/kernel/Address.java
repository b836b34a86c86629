package org.mg.codegen.backend.kernel;

import java.util.List;
import java.util.Optional;

/**
 * Where an element lies: a base, plus each loop's counter times its stride, plus an index that is read from memory.
 * Strides count elements.
 */
public record Address(Base base, List<Size> strides, Optional<Lookup> lookup) {
    public sealed interface Base {}

    /** In a tensor that the kernel's arguments give, from this one on. */
    public sealed interface Given extends Base {
        int argument();
    }

    public record Pointer(int argument) implements Given {}

    /**
     * A descriptor: the allocation, the elements, an offset, the sizes and the strides. Those strides say where an
     * element lies. The address's own are what a dense tensor's would be, and serve only to choose a schedule.
     */
    public record Described(int argument, List<Subscript> subscripts) implements Given {
        public int elements() {
            return argument + 1;
        }

        public Size offset() {
            return new Size.Passed(argument + 2);
        }

        public Size size(int axis) {
            return new Size.Passed(argument + 3 + axis);
        }

        public Size stride(int axis) {
            return size(subscripts.size() + axis);
        }
    }

    /** In the thread's own working memory, which holds only the rows that it is working on. */
    public record Scratch(Size offset) implements Base {
        /** The most rows at a time. */
        public static final int ROWS = 32;

        /** On a CPU, the memory starts with room for the values of which each row has one, such as its sum. */
        public static final int SINGLES = 12 * ROWS;
    }

    public record Lookup(Address index, Size stride) {}

    public boolean variesWith(int loop) {
        return !strides.get(loop).is(0) || lookupVariesWith(loop);
    }

    public boolean isContiguousAlong(int loop) {
        return strides.get(loop).is(1) && !lookupVariesWith(loop);
    }

    private boolean lookupVariesWith(int loop) {
        return lookup.isPresent() && lookup.get().index.variesWith(loop);
    }
}
