package org.mg.gpu;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A device failed. The message is for the user. */
public final class DeviceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        /** There is no GPU, or no driver that can run the code. */
        DEVICE_MISSING,
        OUT_OF_MEMORY,
        KERNEL_FAULT,
        /** The device would not take a module, a launch or an address from the host. */
        REFUSED
    }

    private final Kind kind;
    private final transient @Nullable Fault fault;

    public DeviceException(Kind kind, String message) {
        super(message);
        this.kind = kind;
        this.fault = null;
    }

    public DeviceException(Fault fault) {
        super(fault.toString());
        this.kind = Kind.KERNEL_FAULT;
        this.fault = fault;
    }

    public static DeviceException refused(String message) {
        return new DeviceException(Kind.REFUSED, message);
    }

    public Kind kind() {
        return kind;
    }

    /** What a thread did wrong, and where. Only the simulator can tell. */
    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }
}
