package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.tests.cuda.DriverDouble;
import org.mg.tests.support.Run;

class DoctorTest {
    @TempDir
    Path folder;

    @Test
    void programsRunWithoutACache() throws IOException {
        Path inTheWay = Files.createFile(folder.resolve("cache"));
        assertThat(Run.with(Map.of("MGC_CACHE", inTheWay.toString()), false, "doctor")
                        .succeeded()
                        .out())
                .contains("Java   ok  " + Runtime.version(), "LLVM   ok  clang version ", "CPU    ok  x86-64")
                .contains("Cache  NO  cannot use " + inTheWay + ": a file of that name is in the way")
                .contains("Programs can run.");
    }

    @Test
    void theThreadsAreThoseThatAProgramGets() throws Exception {
        Map<String, String> environment = new HashMap<>(DriverDouble.noDriver());
        environment.put("MG_THREADS", "1");
        assertThat(Run.inChild(folder, environment, "-XX:ActiveProcessorCount=7", "doctor")
                        .out())
                .contains("; threads: 1\n");
    }

    @Test
    void withoutLlvmTheRestIsStillTried() throws Exception {
        Run run = Run.inChild(folder, DriverDouble.noDriver(), "-Dmg.llvm=" + folder, "doctor");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out())
                .contains("LLVM   NO  cannot run " + folder + "/lld: no such file or directory\n")
                .contains("CPU    NO  x86-64", "Cache  ok  ", "CUDA   NO  there is no NVIDIA driver")
                .endsWith("Programs cannot run. Checking, formatting and editors need only Java.\n");
    }

    @Test
    @Tag("peers")
    void aGpuRunsTheTestProgram() throws Exception {
        try (DriverDouble driver = DriverDouble.start()) {
            driver.setComputeCapability(86);
            assertThat(Run.inChild(folder, driver.environment(), "doctor")
                            .succeeded()
                            .out())
                    .contains("CUDA   ok  a driver for CUDA 12.6, and an sm_86 GPU");
            assertThat(driver.calls()).contains("cuLaunchKernel");
        }
    }
}
