package org.mg.codegen.driver;

import java.util.Optional;
import org.mg.codegen.backend.cpu.Tuning;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;

/**
 * How code is generated.
 *
 * @param optimization LLVM's level, from 0 to 3
 * @param verifies whether the IR is verified after each pass
 * @param indexBits of all GPU kernels; without it, each has 32 where that provably suffices
 * @param mapsTables whether the code finds the values of tables in the cache. Otherwise it holds them, and can go elsewhere.
 */
public record Options(
        int optimization,
        boolean strictFp,
        boolean fuses,
        boolean folds,
        boolean verifies,
        Cpu cpu,
        Gpu gpu,
        KernelAbi kernelAbi,
        Optional<IndexBits> indexBits,
        Tuning tuning,
        boolean checksNan,
        boolean mapsTables) {
    public static Options defaults() {
        return new Options(3, false, true, true, false, Cpu.host(), Gpu.SM_80);
    }

    /** With the usual kernels. */
    public Options(
            int optimization, boolean strictFp, boolean fuses, boolean folds, boolean verifies, Cpu cpu, Gpu gpu) {
        this(
                optimization,
                strictFp,
                fuses,
                folds,
                verifies,
                cpu,
                gpu,
                KernelAbi.BARE,
                Optional.empty(),
                Tuning.NONE,
                false,
                false);
    }

    public Options withKernels(KernelAbi abi, Optional<IndexBits> bits) {
        return new Options(
                optimization, strictFp, fuses, folds, verifies, cpu, gpu, abi, bits, tuning, checksNan, mapsTables);
    }

    Options withoutFolding() {
        return new Options(
                optimization,
                strictFp,
                fuses,
                false,
                verifies,
                cpu,
                gpu,
                kernelAbi,
                indexBits,
                tuning,
                checksNan,
                mapsTables);
    }

    public Options withGpu(Gpu chosen) {
        return new Options(
                optimization,
                strictFp,
                fuses,
                folds,
                verifies,
                cpu,
                chosen,
                kernelAbi,
                indexBits,
                tuning,
                checksNan,
                mapsTables);
    }

    public Options withTuning(Tuning chosen) {
        return new Options(
                optimization,
                strictFp,
                fuses,
                folds,
                verifies,
                cpu,
                gpu,
                kernelAbi,
                indexBits,
                chosen,
                checksNan,
                mapsTables);
    }

    public Options checkingNan(boolean checks) {
        return new Options(
                optimization,
                strictFp,
                fuses,
                folds,
                verifies,
                cpu,
                gpu,
                kernelAbi,
                indexBits,
                tuning,
                checks,
                mapsTables);
    }

    public Options mappingTables() {
        return new Options(
                optimization,
                strictFp,
                fuses,
                folds,
                verifies,
                cpu,
                gpu,
                kernelAbi,
                indexBits,
                tuning,
                checksNan,
                true);
    }
}
