package org.mg.codegen.backend.kernel;

/** A whole number in a kernel: fixed, or passed at each launch. */
public sealed interface Size {
    record Static(long value) implements Size {}

    record Passed(int argument) implements Size {}

    /** A value that it never exceeds. */
    default long most() {
        return this instanceof Static(long value) ? value : Long.MAX_VALUE;
    }

    default boolean is(long value) {
        return this instanceof Static fixed && fixed.value == value;
    }
}
