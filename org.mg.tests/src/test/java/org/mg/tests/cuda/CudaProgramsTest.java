package org.mg.tests.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Whole programs against the driver double: through JCuda, and as executables. */
@Tag("peers")
class CudaProgramsTest {
    /** It makes every kind of call, and {@code a} outlives the {@code put}, so that it is copied. */
    private static final String SOURCE = """
            let a = [[1, 2], [3, 4]]
            for i in range(20) {
              let a = tanh(a @ a) + put(a, i % 2, 0)
            }
            print a
            """;

    private static final Path HERE = Path.of("").toAbsolutePath();
    private static final Path EXECUTABLE = HERE.resolve("target/on-cuda");

    enum Way {
        JCUDA,
        EXECUTABLE
    }

    @AutoClose
    private final DriverDouble driver;

    private final Path temporary;

    CudaProgramsTest(@TempDir Path temporary) throws IOException, InterruptedException {
        this.driver = DriverDouble.start();
        this.temporary = temporary;
    }

    @BeforeAll
    static void build() {
        Run.build(Run.written(SOURCE), "--device", "cuda", "-o", EXECUTABLE).succeeded();
    }

    private Run run(Way way, Map<String, String> driverSettings) throws Exception {
        Map<String, String> settings = new HashMap<>(driverSettings);
        settings.put("MG_PRINT", "json");
        List<String> command = switch (way) {
            case EXECUTABLE -> List.of(EXECUTABLE.toString());
            case JCUDA ->
                Run.childCommand(
                        "-Djava.io.tmpdir=" + temporary, "run", "--device=cuda", "--print=json", Run.written(SOURCE));
        };
        return Run.of(Outcome.ofProcess(HERE, settings, command));
    }

    private Run run(Way way) throws Exception {
        return run(way, driver.environment());
    }

    private static void assertRight(Run run) {
        run.succeeded().assertPrints(Run.program(SOURCE, "--device reference").prints());
        assertThat(run.err()).isEmpty();
    }

    private void assertCalls(String call, int times) {
        assertThat(driver.calls()).filteredOn(call::equals).hasSize(times);
    }

    @ParameterizedTest
    @EnumSource
    void runsAndCleansUp(Way way) throws Exception {
        assertRight(run(way));
        assertThat(driver.reports()).isEmpty();
        assertThat(driver.liveAllocations()).isZero();
        assertCalls("cuModuleLoadDataEx", 1);
        assertCalls("cuMemcpyHtoD", 1);
        assertCalls("cuMemcpyDtoH", 1);
        assertThat(driver.calls()).filteredOn("cuMemAlloc"::equals).hasSizeLessThan(10);
        assertThat(driver.calls()).endsWith("cuDevicePrimaryCtxRelease");
    }

    /** The double refuses PTX for a later architecture than its own. */
    @ParameterizedTest
    @CsvSource({"75,sm_75", "103,sm_101"})
    void mgcCompilesForTheGpuThatItFinds(int capability, String architecture) throws Exception {
        driver.setComputeCapability(capability);
        Map<String, String> settings = new HashMap<>(driver.environment());
        settings.put("MGC_KEEP", temporary.toString());
        assertRight(run(Way.JCUDA, settings));
        assertThat(Files.readString(temporary.resolve("kernels.ptx"))).contains(".target " + architecture);
    }

    /** For JCuda, CudaDeviceTest has every call; here is one of each way out. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            JCUDA      | cuInit                    | 100 | 2   | mgc: the NVIDIA driver finds no GPU
            JCUDA      | cuModuleLoadDataEx        | 222 | 2   | mgc: the NVIDIA driver is too old for this PTX
            JCUDA      | cuMemAlloc                | 2   | 134 | the GPU is out of memory
            JCUDA      | cuMemcpyDtoH              | 700 | 134 | mg.gpu: a kernel failed
            JCUDA      | cuMemFree                 | 1   | 134 | mg.gpu: the NVIDIA driver refused
            EXECUTABLE | cuDriverGetVersion        | 34  | 2   | Take its folder off LD_LIBRARY_PATH
            EXECUTABLE | cuInit                    | 100 | 2   | on-cuda: the NVIDIA driver finds no GPU
            EXECUTABLE | cuInit                    | 803 | 2   | Restart the machine
            EXECUTABLE | cuInit                    | 999 | 2   | cannot start
            EXECUTABLE | cuDeviceGet               | 101 | 2   | CUDA_VISIBLE_DEVICES
            EXECUTABLE | cuDeviceGetAttribute      | 1   | 134 | CUDA_ERROR_INVALID_VALUE
            EXECUTABLE | cuDevicePrimaryCtxRetain  | 46  | 2   | the GPU is taken
            EXECUTABLE | cuDevicePrimaryCtxRetain  | 2   | 2   | the GPU is too full
            EXECUTABLE | cuModuleLoadDataEx        | 2   | 134 | the GPU is out of memory
            EXECUTABLE | cuLaunchKernel            | 2   | 134 | the GPU is out of memory
            JCUDA      | cuLaunchKernel            | 2   | 134 | the GPU is out of memory
            EXECUTABLE | cuCtxSetCurrent           | 201 | 134 | CUDA_ERROR_INVALID_CONTEXT
            EXECUTABLE | cuModuleLoadDataEx        | 222 | 2   | too old for this PTX
            EXECUTABLE | cuModuleLoadDataEx        | 221 | 2   | Install libnvidia-ptxjitcompiler
            EXECUTABLE | cuMemAlloc                | 2   | 134 | the GPU is out of memory
            EXECUTABLE | cuMemAlloc                | 1   | 134 | CUDA_ERROR_INVALID_VALUE
            EXECUTABLE | cuMemcpyHtoD              | 1   | 134 | mg.gpu: the NVIDIA driver refused
            EXECUTABLE | cuModuleGetFunction       | 500 | 134 | CUDA_ERROR_NOT_FOUND
            EXECUTABLE | cuLaunchKernel            | 701 | 134 | CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES
            EXECUTABLE | cuMemcpyDtoD              | 997 | 134 | error 997
            EXECUTABLE | cuMemcpyDtoH              | 719 | 134 | mg.gpu: a kernel failed
            EXECUTABLE | cuCtxSynchronize          | 702 | 134 | drives no display
            EXECUTABLE | cuMemFree                 | 1   | 134 | CUDA_ERROR_INVALID_VALUE
            EXECUTABLE | cuDevicePrimaryCtxRelease | 999 | 134 | CUDA_ERROR_UNKNOWN
            """)
    void everyCallIsChecked(Way way, String call, int result, int status, String words) throws Exception {
        driver.fail(call, result);
        Run run = run(way);
        assertThat(run.status()).as(run.err()).isEqualTo(status);
        assertThat(run.err()).contains(call, words).doesNotContain("\tat ");
        assertThat(driver.liveAllocations() > 0).isEqualTo(call.equals("cuMemFree"));
    }

    @ParameterizedTest
    @EnumSource
    void aLackOfMemoryNamesTheTensorAndARemedy(Way way) throws Exception {
        driver.failAfter(2, "cuMemAlloc", 2);
        assertThat(run(way).err())
                .matches(
                        "mg.alloc: not enough memory\n  at .*\\.mg:\\d+:\\d+: a tensor of .*\n  the GPU is out of memory .* Use smaller tensors.*\n");
        assertThat(driver.liveAllocations()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void noDriver(Way way) throws Exception {
        Run run = run(way, DriverDouble.noDriver());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err())
                .contains("there is no NVIDIA driver", "Install the driver")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @EnumSource
    void aDriverTooOld(Way way) throws Exception {
        driver.setVersion(10_020);
        Run run = run(way);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("it has CUDA 10.2", "Update the driver");
    }

    @ParameterizedTest
    @CsvSource({"75,--arch sm_70", "61,CUDA_VISIBLE_DEVICES"})
    void aGpuTooOldForTheExecutable(int capability, String remedy) throws Exception {
        driver.setComputeCapability(capability);
        Run run = run(Way.EXECUTABLE);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("it is sm_" + capability + ", and the kernels need sm_80", remedy);
    }

    @Test
    void aFailedCheckLeavesNothingBehind() throws Exception {
        Path source = Run.written("let a = uniform(1, 700)\nprint [1]\nprint take(a, a)");
        Path executable = temporary.resolve("fails");
        Run.build(source, "--device", "cuda", "--arch", "sm_70", "-o", executable)
                .succeeded();
        driver.setComputeCapability(70);
        Outcome outcome = Outcome.ofProcess(
                HERE,
                driver.environment(),
                List.of("valgrind", "--quiet", "--leak-check=full", "--error-exitcode=9", executable.toString()));
        assertThat(Run.of(outcome)).isEqualTo(Run.mgc("run", source));
        assertThat(outcome.status()).isEqualTo(134);
        assertThat(driver.liveAllocations()).isZero();
    }
}
