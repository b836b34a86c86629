package org.mg.runtime.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import jcuda.driver.CUresult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.gpu.DeviceException;

/** The table gives codes as numbers. These are NVIDIA's names for them. */
class CudaErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cuInit | NO_DEVICE INVALID_DEVICE | DEVICE_MISSING | finds no GPU
            cuInit | STUB_LIBRARY | DEVICE_MISSING | LD_LIBRARY_PATH, or run with --device sim
            cuInit | SYSTEM_DRIVER_MISMATCH COMPAT_NOT_SUPPORTED_ON_DEVICE | DEVICE_MISSING | does not match
            cuInit | UNKNOWN | DEVICE_MISSING | cannot start
            cuCall | DEVICE_UNAVAILABLE | DEVICE_MISSING | is taken
            cuCall | UNSUPPORTED_PTX_VERSION | DEVICE_MISSING | too old for this PTX
            cuCall | JIT_COMPILER_NOT_FOUND | DEVICE_MISSING | lacks its PTX compiler
            cuCall | OUT_OF_MEMORY | OUT_OF_MEMORY | or run with --device cpu
            cuCall | ILLEGAL_ADDRESS MISALIGNED_ADDRESS INVALID_ADDRESS_SPACE ASSERT | KERNEL_FAULT | Run with --device sim
            cuCall | ILLEGAL_INSTRUCTION HARDWARE_STACK_ERROR INVALID_PC LAUNCH_FAILED | KERNEL_FAULT | a kernel failed
            cuCall | LAUNCH_TIMEOUT | KERNEL_FAULT | slow kernel
            cuCall | UNKNOWN INVALID_VALUE | REFUSED | the NVIDIA driver refused
            """)
    void explains(String call, String names, DeviceException.Kind kind, String words) throws Exception {
        for (String name : names.split(" ", -1)) {
            DeviceException failure = CudaErrors.failure(
                    call, CUresult.class.getField("CUDA_ERROR_" + name).getInt(null));
            assertThat(failure.kind()).as(name).isEqualTo(kind);
            assertThat(failure).hasMessageContainingAll(words, call + " gave ");
        }
    }
}
