package org.mg.tests.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jcuda.JCudaVersion;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real JCuda, in a process of its own, against the driver double. */
@Tag("peers")
class CudaDeviceTest {
    private static final String NATIVE_LIBRARY = "libJCudaDriver-" + JCudaVersion.get() + "-linux-x86_64.so";
    private static final String RESULT = "[6.0, 3.0, 4.5, 6.0, 5.0]\n";

    @AutoClose
    private final DriverDouble driver;

    @TempDir
    Path temporary;

    @TempDir
    Path cache;

    CudaDeviceTest() throws IOException, InterruptedException {
        driver = DriverDouble.start();
    }

    private String client(Map<String, String> environment, int count) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                CudaClient.class.getName(),
                Integer.toString(count)));
        command.environment().remove("JAVA_TOOL_OPTIONS");
        command.environment().put("MGC_CACHE", cache.toString());
        command.environment().putAll(environment);
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private String client() throws IOException, InterruptedException {
        return client(driver.environment(), 4);
    }

    @Test
    void runsAKernel() throws Exception {
        driver.setComputeCapability(86);
        assertThat(client()).isEqualTo("sm_86\n" + RESULT);
        assertThat(driver.reports()).isEmpty();
        assertThat(driver.statistics().getFirst().globalWritten().bytes()).isEqualTo(32);
        assertThat(driver.liveAllocations()).isZero();
        assertThat(driver.calls())
                .containsSubsequence("cuMemFree", "cuModuleUnload")
                .endsWith("cuDevicePrimaryCtxRelease");
    }

    @Test
    void theNativeLibraryComesFromTheCacheAndIsReplacedIfCutShort() throws Exception {
        Path planted = Files.writeString(temporary.resolve(NATIVE_LIBRARY), "another user's");
        String answer = client();
        assertThat(answer).endsWith(RESULT);
        Path cached = cache.resolve(NATIVE_LIBRARY);
        byte[] whole = Files.readAllBytes(cached);
        Files.write(cached, Arrays.copyOf(whole, whole.length / 2));
        assertThat(client()).isEqualTo(answer);
        assertThat(cached).hasBinaryContent(whole);
        assertThat(planted).hasContent("another user's");
    }

    @Test
    void aCacheThatOthersCanWriteToIsNotUsed() throws Exception {
        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(client()).endsWith(RESULT);
        assertThat(cache).isEmptyDirectory();
        assertThat(temporary).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cuDriverGetVersion        | 34  | DEVICE_MISSING | Take its folder off LD_LIBRARY_PATH
            cuInit                    | 100 | DEVICE_MISSING | finds no GPU
            cuInit                    | 803 | DEVICE_MISSING | Restart the machine
            cuInit                    | 999 | DEVICE_MISSING | cannot start
            cuDeviceGet               | 101 | DEVICE_MISSING | CUDA_VISIBLE_DEVICES
            cuDeviceGetAttribute      | 1   | REFUSED        | CUDA_ERROR_INVALID_VALUE
            cuDevicePrimaryCtxRetain  | 46  | DEVICE_MISSING | the GPU is taken
            cuDevicePrimaryCtxRetain  | 2   | DEVICE_MISSING | too full
            cuInit                    | 802 | DEVICE_MISSING | nvidia-fabricmanager
            cuModuleUnload            | 1   | REFUSED        | CUDA_ERROR_INVALID_VALUE
            cuCtxSetCurrent           | 201 | REFUSED        | CUDA_ERROR_INVALID_CONTEXT
            cuMemAlloc                | 2   | OUT_OF_MEMORY  | of 40 bytes gave CUDA_ERROR_OUT_OF_MEMORY). Use smaller
            cuMemcpyHtoD              | 1   | REFUSED        | CUDA_ERROR_INVALID_VALUE
            cuModuleLoadDataEx        | 222 | DEVICE_MISSING | too old for this PTX
            cuModuleGetFunction       | 500 | REFUSED        | of scale gave CUDA_ERROR_NOT_FOUND
            cuLaunchKernel            | 701 | REFUSED        | of scale gave CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES
            cuCtxSynchronize          | 702 | KERNEL_FAULT   | drives no display
            cuMemcpyDtoD              | 997 | REFUSED        | error 997
            cuMemcpyDtoH              | 719 | KERNEL_FAULT   | unusable until this process ends
            cuMemFree                 | 1   | REFUSED        | CUDA_ERROR_INVALID_VALUE
            cuDevicePrimaryCtxRelease | 999 | REFUSED        | CUDA_ERROR_UNKNOWN
            """)
    void everyCallIsChecked(String call, int result, String kind, String words) throws Exception {
        driver.fail(call, result);
        assertThat(client().lines().toList().getLast()).startsWith(kind + ": ").contains(call, words);
    }

    @Test
    void aCallMayFailLater() throws Exception {
        driver.failAfter(1, "cuMemcpyHtoD", 1);
        assertThat(client()).contains("cuMemcpyHtoD gave");
        assertThat(driver.calls()).filteredOn("cuMemcpyHtoD"::equals).hasSize(2);
        assertThat(driver.calls()).endsWith("cuDevicePrimaryCtxRelease");
    }

    @Test
    void aKernelsFaultSurfacesAtTheNextCall() throws Exception {
        assertThat(client(driver.environment(), 6))
                .contains("KERNEL_FAULT: a kernel failed (cuCtxSynchronize gave CUDA_ERROR_ILLEGAL_ADDRESS)");
        assertThat(driver.reports().getFirst()).hasMessageContaining("out of bounds");
    }

    @Test
    void refusedPtxComesWithTheDriversLog() throws Exception {
        driver.setComputeCapability(75);
        assertThat(client()).endsWith("CUDA_ERROR_INVALID_PTX\nthe PTX is for sm_80, and the GPU is sm_75\n");
    }

    @Test
    void noDriver() throws Exception {
        assertThat(client(DriverDouble.noDriver(), 4))
                .isEqualTo("DEVICE_MISSING: there is no NVIDIA driver: libcuda.so.1 cannot be loaded."
                        + " Install the driver, or run with --device sim, which needs no GPU\n");
    }

    @Test
    void aDriverTooOldIsAskedNothingElse() throws Exception {
        driver.setVersion(10_020);
        assertThat(client()).contains("DEVICE_MISSING", "has CUDA 10.2, and JCuda needs 11.0. Update the driver");
        assertThat(driver.calls()).containsExactly("cuDriverGetVersion");
    }

    @Test
    void aGpuTooOld() throws Exception {
        driver.setComputeCapability(61);
        assertThat(client()).contains("DEVICE_MISSING", "it is sm_61, and the kernels need sm_70");
    }

    @Test
    void jcudaCannotUnpackItself() throws Exception {
        temporary = Files.createFile(temporary.resolve("no folder"));
        cache = temporary;
        assertThat(client()).contains("DEVICE_MISSING: JCuda cannot be loaded").doesNotContain("\tat ");
    }
}
