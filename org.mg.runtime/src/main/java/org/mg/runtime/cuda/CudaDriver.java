package org.mg.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.gpu.DeviceException;
import org.mg.gpu.DeviceException.Kind;

/** Loads NVIDIA's driver, and turns its result codes into messages that say what to do. */
final class CudaDriver {
    /** The first with every function that we call through JCuda. Calling one that is missing would kill the JVM. */
    private static final int OLDEST_VERSION = 11_000;

    private static final String OR_SIMULATE = ", or run with --device sim, which needs no GPU";

    private CudaDriver() {}

    static void start() {
        try {
            SymbolLookup.libraryLookup("libcuda.so.1", Arena.global());
        } catch (IllegalArgumentException e) {
            throw missing("there is no NVIDIA driver: libcuda.so.1 cannot be loaded. Install the driver");
        }
        try {
            JCudaLoader.load();
        } catch (ToolchainException | LinkageError _) {
            throw missing("JCuda cannot be loaded. It needs x86-64 Linux, libstdc++, and a cache folder that allows"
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

    static DeviceException missing(String problemAndRemedy) {
        return new DeviceException(Kind.DEVICE_MISSING, problemAndRemedy + OR_SIMULATE);
    }

    static void check(String call, int result) {
        if (result != CUresult.CUDA_SUCCESS) {
            throw failure(call, result);
        }
    }

    static DeviceException failure(String call, int result) {
        String detail = " (" + call + " gave " + name(result) + "). ";
        return switch (result) {
            case CUresult.CUDA_ERROR_NO_DEVICE, CUresult.CUDA_ERROR_INVALID_DEVICE ->
                missing("the NVIDIA driver finds no GPU" + detail + "Check nvidia-smi and CUDA_VISIBLE_DEVICES");
            case CUresult.CUDA_ERROR_STUB_LIBRARY ->
                missing("libcuda.so.1 is only the toolkit's stub" + detail + "Take its folder off LD_LIBRARY_PATH");
            case CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, CUresult.CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE ->
                missing("libcuda.so.1 does not match the loaded NVIDIA driver" + detail
                        + "Restart the machine or reinstall the driver");
            case CUresult.CUDA_ERROR_DEVICE_UNAVAILABLE ->
                missing("the GPU is taken" + detail + "Wait for the program that nvidia-smi shows");
            case CUresult.CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
                missing("the NVIDIA driver is too old for this PTX" + detail + "Update the driver");
            case CUresult.CUDA_ERROR_JIT_COMPILER_NOT_FOUND ->
                missing("the NVIDIA driver lacks its PTX compiler" + detail + "Install libnvidia-ptxjitcompiler");
            case CUresult.CUDA_ERROR_OUT_OF_MEMORY ->
                new DeviceException(
                        Kind.OUT_OF_MEMORY,
                        "the GPU is out of memory" + detail
                                + "Use smaller tensors, stop other programs that nvidia-smi shows, or run with"
                                + " --device cpu");
            case CUresult.CUDA_ERROR_ILLEGAL_ADDRESS,
                    CUresult.CUDA_ERROR_MISALIGNED_ADDRESS,
                    CUresult.CUDA_ERROR_INVALID_ADDRESS_SPACE,
                    CUresult.CUDA_ERROR_ILLEGAL_INSTRUCTION,
                    CUresult.CUDA_ERROR_HARDWARE_STACK_ERROR,
                    CUresult.CUDA_ERROR_INVALID_PC,
                    CUresult.CUDA_ERROR_ASSERT,
                    CUresult.CUDA_ERROR_LAUNCH_FAILED ->
                new DeviceException(
                        Kind.KERNEL_FAULT, "a kernel failed" + detail + "Run with --device sim to see where");
            case CUresult.CUDA_ERROR_LAUNCH_TIMEOUT ->
                new DeviceException(
                        Kind.KERNEL_FAULT,
                        "the driver stopped a slow kernel" + detail + "Use a GPU that drives no display");
            default ->
                call.equals("cuInit")
                        ? missing("the NVIDIA driver cannot start" + detail + "Check nvidia-smi")
                        : DeviceException.refused("the NVIDIA driver refused: " + call + " gave " + name(result));
        };
    }

    private static String name(int result) {
        String name = CUresult.stringFor(result);
        return name.startsWith("CUDA_") ? name : "error " + result;
    }
}
