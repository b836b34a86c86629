package org.mg.codegen.backend.kernel;

import java.util.Locale;

/** How a GPU kernel is given its tensors. */
public enum KernelAbi {
    /** A pointer to dense, row-major elements. */
    BARE,
    /** As MLIR passes a memref: see {@link Address.Described}. */
    DESCRIPTOR;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
