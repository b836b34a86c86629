package org.mg.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mg.cli.Mgc;
import org.mg.runtime.api.Device;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.RunException;
import org.mg.runtime.api.Tensor;
import org.mg.runtime.api.UnavailableException;
import org.mg.tests.cuda.DriverDouble;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** {@link Device#CUDA}, in a process that has real JCuda and a double of the driver. */
@Tag("peers")
class JavaApiOnCudaTest {
    static final class Client {
        public static void main(String[] arguments) {
            Tensor a = Tensor.of(new double[] {1, 2, 3, 4}, 2, 2);
            try (Library library =
                    Program.of("def f(a: tensor[n x 2]) = a @ [[0, 1], [1, 0]]").compile(Device.CUDA)) {
                for (int call = 0; call < 10; call++) {
                    System.out.println(
                            Arrays.toString(library.def("f").call(a).getFirst().toArray()));
                }
            } catch (RunException | UnavailableException e) {
                System.out.println(e);
            }
        }

        private Client() {}
    }

    private static String run(Map<String, String> driver) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(Run.childCommand());
        Collections.replaceAll(command, Mgc.class.getName(), Client.class.getName());
        return Run.of(Outcome.ofProcess(Path.of("").toAbsolutePath(), driver, command))
                .succeeded()
                .out();
    }

    @Test
    void kernelsAndMemoryStayFromCallToCall() throws Exception {
        try (DriverDouble driver = DriverDouble.start()) {
            assertThat(run(driver.environment())).isEqualTo("[2.0, 1.0, 4.0, 3.0]\n".repeat(10));
            assertThat(driver.reports()).isEmpty();
            assertThat(driver.liveAllocations()).isZero();
            assertThat(driver.calls()).containsOnlyOnce("cuModuleLoadDataEx").endsWith("cuDevicePrimaryCtxRelease");
            assertThat(driver.calls()).filteredOn("cuMemAlloc"::equals).hasSizeLessThan(10);
        }
    }

    @Test
    void aKernelsFaultIsAnException() throws Exception {
        try (DriverDouble driver = DriverDouble.start()) {
            driver.fail("cuMemcpyDtoH", CUresult.CUDA_ERROR_ILLEGAL_ADDRESS);
            assertThat(run(driver.environment())).startsWith(RunException.class.getName() + ": a kernel failed");
            assertThat(driver.liveAllocations()).isZero();
        }
    }

    @Test
    void aMissingDriverIsAnException() throws Exception {
        assertThat(run(DriverDouble.noDriver()))
                .startsWith(UnavailableException.class.getName() + ": there is no NVIDIA driver");
    }
}
