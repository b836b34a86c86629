package org.mg.simulator.memory;

import java.util.OptionalLong;
import org.mg.gpu.Fault.Cause;

/** A bad memory access. The memory does not know the thread or the instruction, so the caller adds those. */
public final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Cause reason;
    private final long otherStamp;

    /** The explanation continues a sentence that names the access: "a read of 8 bytes ...". */
    Violation(Cause reason, String explanation) {
        this(reason, explanation, 0);
    }

    Violation(Cause reason, String explanation, long otherStamp) {
        super(explanation);
        this.reason = reason;
        this.otherStamp = otherStamp;
    }

    public Cause reason() {
        return reason;
    }

    /** The access with which this one races. */
    public OptionalLong otherStamp() {
        return otherStamp == 0 ? OptionalLong.empty() : OptionalLong.of(otherStamp);
    }

    public String describe(String access, long bytes) {
        return access + " of " + MemoryRegion.count(bytes) + " " + getMessage();
    }
}
