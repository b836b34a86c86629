package org.mg.codegen.host;

import org.mg.codegen.loops.Unit;

/** The names in a library's C interface. */
public record CNames(String stem) {
    public CNames {
        stem = Unit.identifier(stem);
    }

    public String function(String def) {
        return "mg_" + stem + "_" + Unit.identifier(def);
    }

    public String error() {
        return "mgrt_" + stem + "_error";
    }

    public String shutdown() {
        return "mgrt_" + stem + "_shutdown";
    }
}
