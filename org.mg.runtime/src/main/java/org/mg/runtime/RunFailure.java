package org.mg.runtime;

/** A run-time check failed. The message has two lines: what failed, and where with which sizes. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RunFailure(String message) {
        super(message);
    }
}
