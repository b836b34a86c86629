package org.mg.codegen.machine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** An NVIDIA architecture, with the oldest PTX version that knows it: older drivers refuse newer versions. */
public enum Gpu implements Target {
    SM_70(60),
    SM_72(61),
    SM_75(63),
    SM_80(70),
    SM_86(71),
    SM_87(74),
    SM_89(78),
    SM_90(78),
    SM_100(86),
    SM_101(86),
    SM_120(87);

    private final int ptxVersion;

    Gpu(int ptxVersion) {
        this.ptxVersion = ptxVersion;
    }

    /** PTX runs on its own architecture and on every later one. */
    public static Gpu newestFor(int computeCapability) {
        return Arrays.stream(values())
                .filter(gpu -> gpu.computeCapability() <= computeCapability)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** 80 for {@code sm_80}. */
    public int computeCapability() {
        return Integer.parseInt(name().substring("SM_".length()));
    }

    @Override
    public String triple() {
        return "nvptx64-nvidia-cuda";
    }

    @Override
    public String attributes() {
        return " \"target-cpu\"=\"" + this + "\"";
    }

    @Override
    public List<String> clangFlags() {
        // Without the last flag this back end fuses any multiply with an add, which changes results.
        return List.of(
                "-march=" + this, "--cuda-feature=+ptx" + ptxVersion, "-nogpulib", "-mllvm", "-nvptx-fma-level=0");
    }

    @Override
    public boolean hasFusedMultiplyAdd() {
        return true;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
