package org.mg.codegen.driver;

import java.util.function.Predicate;

/**
 * Which parts of a file are compiled, to be called from outside.
 *
 * @param defs chooses among the typed defs, by name
 */
public record Entries(boolean topLevel, Predicate<String> defs) {
    public static final Entries TOP_LEVEL = new Entries(true, _ -> false);
    public static final Entries DEFS = new Entries(false, _ -> true);
    public static final Entries BOTH = new Entries(true, _ -> true);

    public static Entries def(String name) {
        return new Entries(false, name::equals);
    }
}
