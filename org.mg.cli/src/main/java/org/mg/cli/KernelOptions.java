package org.mg.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.driver.Options;
import picocli.CommandLine.Option;

/** The options of the commands that make GPU kernels. */
final class KernelOptions {
    @Option(
            names = "--index-bits",
            paramLabel = "BITS",
            description = "GPU indices of 32 or 64 bits (default: 32 where the sizes show that to be enough).")
    @Nullable
    IndexBits indexBits;

    @Option(
            names = "--kernel-abi",
            paramLabel = "ABI",
            description = "Pass each tensor to a GPU kernel as a bare pointer (default), or as MLIR's descriptor.")
    KernelAbi abi = KernelAbi.BARE;

    @Option(
            names = "--tf32",
            description = "Multiply f32 matrices on a GPU's tensor cores, which keep only 11 bits of each factor.")
    boolean allowsTf32;

    Options appliedTo(Options options) {
        return options.withKernels(abi, Optional.ofNullable(indexBits)).allowingTf32(allowsTf32);
    }
}
