package org.mg.codegen.backend.host;

import org.mg.codegen.ir.Func;

/** Where a program's tensors live. */
public enum Placement {
    CPU,
    GPU,
    /** On a GPU, each in an allocation of its own, so that an access that leaves its tensor shows. */
    SIMULATOR;

    /** Past this many ops in a function, code that allocates each tensor would take too long to compile. */
    private static final int MAX_OPS_APART = 2000;

    boolean usesArena(Func function) {
        if (this != SIMULATOR) {
            return true;
        }
        int[] ops = {0};
        function.body().walk(_ -> ops[0]++);
        return ops[0] > MAX_OPS_APART;
    }

    TensorMemory memory(RuntimeCalls runtime) {
        return this == CPU ? new HostMemory(runtime) : new DeviceMemory(runtime);
    }
}
