package org.mg.runtime.api;

/** The machine is of another platform, or lacks a GPU, its driver, or a place for the compiler's tools. */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnavailableException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
