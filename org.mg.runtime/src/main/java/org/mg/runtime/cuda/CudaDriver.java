package org.mg.runtime.cuda;

import static org.mg.runtime.cuda.CudaErrors.check;
import static org.mg.runtime.cuda.CudaErrors.missing;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import jcuda.driver.JCudaDriver;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.ToolchainException;

/** Loads NVIDIA's driver, and checks that it is new enough. */
final class CudaDriver {
    /** The first with every function that we call through JCuda. Calling one that is missing would kill the JVM. */
    private static final int OLDEST_VERSION = 11_000;

    private CudaDriver() {}

    static void start() {
        if (Platform.host() != Platform.X86_64_LINUX) {
            throw missing("mgc runs a GPU only on x86-64 Linux. Use that, as in WSL");
        }
        try {
            SymbolLookup.libraryLookup("libcuda.so.1", Arena.global());
        } catch (IllegalArgumentException e) {
            throw missing("there is no NVIDIA driver: libcuda.so.1 cannot be loaded. Install the driver");
        }
        try {
            JCudaLoader.load();
        } catch (ToolchainException | LinkageError _) {
            throw missing("JCuda cannot be loaded. It needs libstdc++, and a cache folder that allows"
                    + " programs (MGC_CACHE chooses one). Provide those");
        }
        int version = version();
        if (version < OLDEST_VERSION) {
            throw missing("the NVIDIA driver is too old: it has CUDA " + release(version) + ", and JCuda needs "
                    + release(OLDEST_VERSION) + ". Update the driver");
        }
        check("cuInit", JCudaDriver.cuInit(0));
    }

    static int version() {
        int[] version = {0};
        check("cuDriverGetVersion", JCudaDriver.cuDriverGetVersion(version));
        return version[0];
    }

    static String release(int version) {
        return version / 1000 + "." + version % 1000 / 10;
    }
}
