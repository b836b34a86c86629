package org.mg.tests.gpucheck;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.mg.gpu.DeviceException;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.cuda.CudaDevice;

/** What runs on the GPU machine, in the folder that {@link Packer} has filled. See docs/gpu.md. */
final class GpuCheck {
    private static final int NO_GPU = 2;

    private final Path folder;
    private int checks;
    private int failures;

    private GpuCheck(Path folder) {
        this.folder = folder;
    }

    /** The first argument is the folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(List.of(arguments));
        GpuCheck check = new GpuCheck(Path.of(flags.removeFirst()).toAbsolutePath());
        boolean small = flags.remove("--small");
        if (!flags.isEmpty() && !(flags.size() == 2 && flags.getFirst().equals("--cublas"))) {
            System.err.println("usage: run [--small] [--cublas FILE]");
            System.exit(NO_GPU);
        }
        System.exit(check.run(small, flags.stream().skip(1).findFirst()));
    }

    private int run(boolean small, Optional<String> cublasFile) throws IOException, InterruptedException {
        List<Case> cases = Case.under(folder.resolve(small ? "programs/cases" : "programs"));
        for (Case each : cases) {
            Outcome outcome = Outcome.ofProcess(
                    each.folder(),
                    Map.of("MG_PRINT", "json"),
                    List.of(each.file(".exe").toString()));
            if (outcome.status() == NO_GPU) {
                System.err.print(outcome.err());
                return NO_GPU;
            }
            check(each + ", as an executable", () -> outcome.difference(each.expected()));
        }
        for (Case each : cases) {
            check(
                    each + ", through JCuda",
                    () -> throughJcuda(each.file(".so"), new ByteArrayOutputStream())
                            .difference(each.expected()));
        }

        Optional<Cublas> cublas = Cublas.find(cublasFile);
        System.out.println(
                cublas.map(found -> "cuBLAS is " + found.file())
                        .orElse(
                                "cuBLAS cannot be loaded, so the product is timed alone and not checked; --cublas FILE names it"));
        for (Product product : small ? List.of(Product.SMALL) : Product.LARGE) {
            check("the product of size " + product.size(), () -> time(product, cublas));
        }
        System.out.println((checks - failures) + " of " + checks + " checks passed");
        return failures == 0 ? 0 : 1;
    }

    private void check(String what, Supplier<Optional<String>> work) {
        Optional<String> problem;
        try {
            problem = work.get();
        } catch (DeviceException e) {
            problem = Optional.of(String.valueOf(e.getMessage()));
        }
        checks++;
        failures += problem.isPresent() ? 1 : 0;
        System.out.println(problem.map(text -> "FAILED  " + what + ": " + text).orElse("ok      " + what));
    }

    /** In a context of its own, so that one kernel's fault does not fail the rest. */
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
