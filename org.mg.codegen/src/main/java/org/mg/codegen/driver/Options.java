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
 */
public record Options(
        int optimization, boolean strictFp, boolean verifies, Cpu cpu, Gpu gpu, Passes passes, Kernels kernels) {
    /**
     * What the stages before the loop IR do.
     *
     * @param mapsTables whether the code finds the values of tables in the cache. Otherwise it holds them, and can go elsewhere.
     */
    public record Passes(boolean fuses, boolean folds, boolean checksNan, boolean mapsTables) {}

    /**
     * How the back ends write kernels.
     *
     * @param indexBits of all GPU kernels; without it, each has 32 where that provably suffices
     */
    public record Kernels(KernelAbi abi, Optional<IndexBits> indexBits, boolean allowsTf32, Tuning tuning) {
        static final Kernels USUAL = new Kernels(KernelAbi.BARE, Optional.empty(), false, Tuning.NONE);
    }

    public static Options defaults() {
        return new Options(3, false, true, true, false, Cpu.host(), Gpu.SM_80);
    }

    /** With the usual kernels. */
    public Options(
            int optimization, boolean strictFp, boolean fuses, boolean folds, boolean verifies, Cpu cpu, Gpu gpu) {
        this(optimization, strictFp, verifies, cpu, gpu, new Passes(fuses, folds, false, false), Kernels.USUAL);
    }

    public Options withCpu(Cpu chosen) {
        return new Options(optimization, strictFp, verifies, chosen, gpu, passes, kernels);
    }

    public Options withGpu(Gpu chosen) {
        return new Options(optimization, strictFp, verifies, cpu, chosen, passes, kernels);
    }

    public Options withKernels(KernelAbi abi, Optional<IndexBits> bits) {
        return with(passes, new Kernels(abi, bits, kernels.allowsTf32, kernels.tuning));
    }

    public Options allowingTf32(boolean allows) {
        return with(passes, new Kernels(kernels.abi, kernels.indexBits, allows, kernels.tuning));
    }

    public Options withTuning(Tuning chosen) {
        return with(passes, new Kernels(kernels.abi, kernels.indexBits, kernels.allowsTf32, chosen));
    }

    Options withoutFolding() {
        return with(new Passes(passes.fuses, false, passes.checksNan, passes.mapsTables), kernels);
    }

    public Options checkingNan(boolean checks) {
        return with(new Passes(passes.fuses, passes.folds, checks, passes.mapsTables), kernels);
    }

    public Options mappingTables() {
        return with(new Passes(passes.fuses, passes.folds, passes.checksNan, true), kernels);
    }

    private Options with(Passes newPasses, Kernels newKernels) {
        return new Options(optimization, strictFp, verifies, cpu, gpu, newPasses, newKernels);
    }
}
