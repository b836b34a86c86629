package org.mg.runtime;

/** How {@code print} writes tensors. */
public enum PrintFormat {
    PRETTY(0),
    /** Pretty, with the middle of big tensors left out. */
    ABRIDGED(1),
    MEMREF(2),
    JSON(3);

    private final int code;

    PrintFormat(int code) {
        this.code = code;
    }

    /** As {@code mgrt_format} numbers it. */
    int code() {
        return code;
    }
}
