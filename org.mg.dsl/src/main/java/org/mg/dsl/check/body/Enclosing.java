package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.util.Each;

/**
 * What the code that is being checked stands in.
 *
 * @param returns of the def, if it is one
 * @param loops the outermost first
 */
public record Enclosing(Kind kind, Optional<Returns> returns, List<Loop> loops) {
    public enum Kind {
        TOP_LEVEL,
        TEST,
        TYPED_DEF,
        /** A generic def where it is written, with its parameters unknown. */
        GENERIC_DEF,
        /** A generic def for one call's arguments. */
        SPECIALISATION
    }

    public static Enclosing of(Kind kind) {
        return new Enclosing(kind, Optional.empty(), List.of());
    }

    public Enclosing with(Returns ofDef) {
        return new Enclosing(kind, Optional.of(ofDef), loops);
    }

    Enclosing inside(Loop loop) {
        return new Enclosing(kind, returns, Each.concat(loops, List.of(loop)));
    }

    /** For code that never runs, whose returns do not count. */
    Enclosing apart() {
        return new Enclosing(kind, returns.map(Returns::apart), loops);
    }

    boolean isGeneric() {
        return kind == Kind.GENERIC_DEF || kind == Kind.SPECIALISATION;
    }
}
