package org.mg.runtime.api;

/** A call failed: an argument's shape, a run-time check, an allocation or the GPU. The library stays open. */
public final class RunException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RunException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
