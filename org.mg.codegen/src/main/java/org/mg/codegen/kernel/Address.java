package org.mg.codegen.kernel;

import java.util.List;
import java.util.Optional;

/**
 * Where an element lies: a base, plus each loop's counter times its stride, plus an index that is read from memory.
 * Strides count elements.
 */
public record Address(Base base, List<Size> strides, Optional<Lookup> lookup) {
    public sealed interface Base {}

    public record Pointer(int argument) implements Base {}

    /** In the thread's own working memory. */
    public record Scratch(Size offset) implements Base {}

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
