package org.mg.runtime;

/** A run-time check failed. The message says what failed, where with which sizes, and then the calls and the iterations that led there. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailure(String message) {
        super(message);
    }

    /** With more lines at the end. */
    public RunFailure reachedThrough(String lines) {
        return lines.isEmpty() ? this : new RunFailure(getMessage() + lines);
    }
}
