package org.mg.tests.gpucheck;

import com.google.common.base.Suppliers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.mg.gpu.DeviceException;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.cuda.CudaDevice;

/** What runs on the GPU machine, in the folder that {@link Packer} has filled. See docs/gpu.md. */
final class GpuCheck {
    private static final int NO_GPU = 2;

    /** System properties, with which a new process takes over after a kernel's fault. */
    private static final String DONE = "mg.checks.done";

    private static final String FAILED = "mg.checks.failed";

    private record Check(String what, Callable<Optional<String>> problem) {}

    private final Path folder;
    private final List<String> arguments;

    private GpuCheck(List<String> arguments) {
        this.folder = Path.of(arguments.getFirst()).toAbsolutePath();
        this.arguments = arguments;
    }

    /** The first argument is the folder. */
    public static void main(String[] arguments) throws Exception {
        GpuCheck check = new GpuCheck(List.of(arguments));
        List<String> flags = new ArrayList<>(check.arguments.subList(1, arguments.length));
        boolean small = flags.remove("--small");
        if (!flags.isEmpty() && !(flags.size() == 2 && flags.getFirst().equals("--cublas"))) {
            System.err.println("usage: run [--small] [--cublas FILE]");
            System.exit(NO_GPU);
        }
        System.exit(check.run(small, flags.stream().skip(1).findFirst()));
    }

    private int run(boolean small, Optional<String> cublasFile) throws Exception {
        List<Check> checks = checks(small, cublasFile);
        int failures = Integer.getInteger(FAILED, 0);
        for (int done = Integer.getInteger(DONE, 0); done < checks.size(); done++) {
            Check check = checks.get(done);
            try {
                Optional<String> problem = check.problem.call();
                failures += problem.isPresent() ? 1 : 0;
                System.out.println(problem.map(text -> "FAILED  " + check.what + ": " + text)
                        .orElse("ok      " + check.what));
            } catch (DeviceException e) {
                if (done == 0 && e.kind() == DeviceException.Kind.DEVICE_MISSING) {
                    System.err.print(e.getMessage());
                    return NO_GPU;
                }
                failures++;
                System.out.println("FAILED  " + check.what + ": " + e.getMessage());
                if (e.kind() == DeviceException.Kind.KERNEL_FAULT) {
                    return goOnInANewProcess(done + 1, failures);
                }
            }
        }
        System.out.println((checks.size() - failures) + " of " + checks.size() + " checks passed");
        return failures == 0 ? 0 : 1;
    }

    private List<Check> checks(boolean small, Optional<String> cublasFile) throws IOException {
        List<Case> cases = Case.under(folder.resolve(small ? "programs/cases" : "programs"));
        List<Check> checks = new ArrayList<>();
        cases.forEach(each -> checks.add(new Check(each + ", as an executable", () -> asExecutable(each))));
        cases.forEach(each -> checks.add(new Check(
                each + ", through JCuda",
                () -> throughJcuda(each.file(".so"), new ByteArrayOutputStream())
                        .difference(each.expected()))));
        Supplier<Optional<Cublas>> cublas = Suppliers.memoize(() -> findCublas(cublasFile));
        for (Product product : small ? List.of(Product.SMALL) : Product.LARGE) {
            checks.add(new Check("the product of size " + product.size(), () -> time(product, cublas.get())));
        }
        return checks;
    }

    private static Optional<String> asExecutable(Case program) throws IOException, InterruptedException {
        Outcome outcome = Outcome.ofProcess(
                program.folder(),
                Map.of("MG_PRINT", "json"),
                List.of(program.file(".exe").toString()));
        if (outcome.status() == NO_GPU) {
            throw new DeviceException(DeviceException.Kind.DEVICE_MISSING, outcome.err());
        }
        return outcome.difference(program.expected());
    }

    private static Optional<Cublas> findCublas(Optional<String> file) {
        Optional<Cublas> cublas = Cublas.find(file);
        System.out.println(
                cublas.map(found -> "cuBLAS is " + found.file())
                        .orElse(
                                "cuBLAS cannot be loaded, so the product is timed alone and not checked; --cublas FILE names it"));
        return cublas;
    }

    /** After a kernel's fault, the driver fails every call of the process, even in a new context. */
    private int goOnInANewProcess(int done, int failures) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-D" + DONE + "=" + done,
                "-D" + FAILED + "=" + failures,
                "-cp",
                System.getProperty("java.class.path"),
                GpuCheck.class.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command).inheritIO().start().waitFor();
    }

    private static Outcome throughJcuda(Path library, ByteArrayOutputStream out) {
        try (GpuDevice device = CudaDevice.open()) {
            return Outcome.ofLibrary(library, library.resolveSibling(""), device, out);
        }
    }

    private Optional<String> time(Product product, Optional<Cublas> cublas) {
        List<Long> times = new ArrayList<>();
        Outcome outcome = throughJcuda(product.library(folder), new ByteArrayOutputStream() {
            @Override
            public void flush() {
                times.add(System.nanoTime());
            }
        });
        if (outcome.status() != 0) {
            return Optional.of(outcome.err().strip());
        }
        double[] checksum =
                Prints.data(Prints.parse(outcome.out()).get(0).getAsJsonArray().get(0));
        show("mgc", product, new Product.Measurement(checksum[0], times));
        return cublas.flatMap(library -> {
            try (GpuDevice device = CudaDevice.open()) {
                Product.Measurement theirs = library.measure(product, device);
                show("cuBLAS", product, theirs);
                return Prints.difference(checksum, new double[] {theirs.checksum()})
                        .map(difference -> "its checksum is not cuBLAS's: " + difference);
            }
        });
    }

    private static void show(String side, Product product, Product.Measurement measurement) {
        System.out.printf(
                Locale.ROOT,
                "        %-6s %4d: %9.3f ms, %6.2f TFLOP/s%n",
                side,
                product.size(),
                (double) measurement.bestRound() / 1e6 / product.repeats(),
                product.teraflops(measurement));
    }
}
