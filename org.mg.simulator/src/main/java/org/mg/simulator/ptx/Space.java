package org.mg.simulator.ptx;

import java.util.Locale;

/** A state space. An address without one is {@code GENERIC}. */
public enum Space {
    REG,
    PARAM,
    LOCAL,
    SHARED,
    CONST,
    GLOBAL,
    GENERIC;

    public static Space named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
