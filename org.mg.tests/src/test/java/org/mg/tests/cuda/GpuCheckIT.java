package org.mg.tests.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.tests.gpucheck.Case;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** The folder for GPU machines, against the driver double. releng/gpu-check/test.sh builds it first, and runs this. */
class GpuCheckIT {
    @AutoClose
    private final DriverDouble driver;

    private final Path temporary;
    private final Path copy;

    GpuCheckIT(@TempDir Path temporary) throws IOException, InterruptedException {
        this.driver = DriverDouble.start();
        this.temporary = temporary;
        this.copy = temporary.resolve("gpu check");
    }

    @BeforeEach
    void copyAsFromAnArchive() throws Exception {
        succeed(
                "cp",
                "-r",
                "--no-preserve=mode",
                Run.CHECKOUT.resolve("target/gpu-check").toString(),
                copy.toString());
    }

    private void succeed(String... command) throws Exception {
        Outcome outcome = Outcome.ofProcess(temporary, Map.of(), List.of(command));
        assertThat(outcome.status()).as(outcome.err()).isZero();
    }

    private String cublas(String scale) throws Exception {
        String source = Path.of("src/test/resources/org/mg/tests/cuda/libcublas.c")
                .toAbsolutePath()
                .toString();
        String library = temporary.resolve("libcublas.so.13").toString();
        succeed(
                "gcc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-shared",
                "-fPIC",
                "-DSCALE=" + scale,
                "-o",
                library,
                source,
                driver.environment().get("LD_LIBRARY_PATH") + "/libcuda.so.1");
        return library;
    }

    private Outcome check(Map<String, String> environment, String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of("sh", copy.resolve("run").toString(), "--small"));
        command.addAll(List.of(flags));
        return Outcome.ofProcess(temporary, environment, command);
    }

    @Test
    void passesAndFindsCublasOnTheLibraryPath() throws Exception {
        cublas("1");
        Map<String, String> environment = new HashMap<>(driver.environment());
        environment.merge("LD_LIBRARY_PATH", ":" + temporary, String::concat);
        Outcome outcome = check(environment);

        int checks = 2 * Case.under(Path.of("src/test/resources/cases")).size() + 1;
        assertThat(outcome.status()).as(outcome.toString()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out())
                .contains("ok      language/gradients, as an executable", "ok      language/gradients, through JCuda")
                .containsPattern("mgc +48: .* TFLOP/s\n +cuBLAS +48: ")
                .endsWith(checks + " of " + checks + " checks passed\n");
        assertThat(driver.reports()).isEmpty();
        assertThat(driver.liveAllocations()).isZero();
    }

    @Test
    void wrongResultsFail() throws Exception {
        Files.writeString(
                copy.resolve("programs/cases/language/loops.json"),
                Files.readString(copy.resolve("programs/cases/language/loops.json"))
                        .replaceFirst("(\"data\":\\s*\\[\\s*)", "$17, "));
        Outcome outcome = check(driver.environment(), "--cublas", cublas("1.000001"));
        assertThat(outcome.status()).isOne();
        assertThat(outcome.out().lines().filter(line -> line.startsWith("FAILED")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("language/loops, as an executable: print 1"),
                        line -> assertThat(line).contains("language/loops, through JCuda: print 1"),
                        line -> assertThat(line).contains("checksum is not cuBLAS's"));
    }

    @Test
    void goesOnInANewProcessAfterAFaultAndSaysThatCublasIsAbsent() throws Exception {
        // Only JCuda unloads modules, so this comes after the executables.
        driver.failOnce("cuModuleUnload", 700);

        Outcome outcome = check(driver.environment(), "--cublas", "/none/libcublas.so");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.out().lines().filter(line -> line.startsWith("FAILED")))
                .singleElement()
                .asString()
                .contains("through JCuda: a kernel failed");
        assertThat(outcome.out()).contains("cuBLAS cannot be loaded").containsPattern("mgc +48: ");
    }

    @Test
    void stopsWithoutADriver() throws Exception {
        Outcome outcome = check(DriverDouble.noDriver());
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("there is no NVIDIA driver").hasLineCount(1);
        assertThat(outcome.out()).doesNotContain("ok ");
    }
}
