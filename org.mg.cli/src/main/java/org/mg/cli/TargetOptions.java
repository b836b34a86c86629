package org.mg.cli;

import org.jspecify.annotations.Nullable;
import org.mg.codegen.machine.Gpu;
import picocli.CommandLine.Option;

/** What code is for, where it does not run at once. */
final class TargetOptions {
    enum Choice {
        CPU,
        CUDA
    }

    @Option(names = "--device", paramLabel = "DEVICE", description = "cpu (default), or cuda: an NVIDIA GPU.")
    Choice device = Choice.CPU;

    @Option(
            names = "--arch",
            paramLabel = "ARCH",
            description = "The oldest GPU to run on: sm_70 to sm_120 (default: sm_80).")
    @Nullable
    Gpu arch;

    boolean isCuda() {
        return device == Choice.CUDA;
    }

    Gpu gpu() {
        if (arch != null && !isCuda()) {
            throw Exit.usage("--arch needs --device cuda");
        }
        return arch == null ? Gpu.SM_80 : arch;
    }
}
