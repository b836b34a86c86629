package org.mg.codegen.backend.kernel;

/** The width of a GPU kernel's indices. */
public enum IndexBits {
    NARROW("32"),
    WIDE("64");

    private final String spelling;

    IndexBits(String spelling) {
        this.spelling = spelling;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
