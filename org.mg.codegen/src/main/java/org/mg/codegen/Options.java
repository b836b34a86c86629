package org.mg.codegen;

import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;

/**
 * How code is generated.
 *
 * @param optimization LLVM's level, from 0 to 3
 * @param verifies whether the IR is verified after each pass
 */
public record Options(
        int optimization, boolean strictFp, boolean fuses, boolean folds, boolean verifies, Cpu cpu, Gpu gpu) {
    public static Options defaults() {
        return new Options(3, false, true, true, false, Cpu.host(), Gpu.SM_80);
    }
}
