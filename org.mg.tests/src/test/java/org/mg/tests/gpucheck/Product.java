package org.mg.tests.gpucheck;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.program.ScalarFunction;

/**
 * The work that is timed: square products, each of the one before and {@code b}, in rounds.
 *
 * @param repeats the products in a round
 */
record Product(int size, int repeats) {
    static final int ROUNDS = 5;
    static final Product SMALL = new Product(48, 2);
    static final List<Product> LARGE = List.of(new Product(1000, 100), new Product(1024, 100), new Product(4096, 4));

    /**
     * One side's result.
     *
     * @param checksum the sum of {@code (a @ b) * a}
     * @param times in nanoseconds: when the first round began, and when each ended
     */
    record Measurement(double checksum, List<Long> times) {
        long bestRound() {
            return IntStream.range(1, times.size())
                    .mapToLong(round -> times.get(round) - times.get(round - 1))
                    .min()
                    .orElseThrow();
        }
    }

    /** Each print waits for the GPU. The scale of {@code b} keeps the products near 1. */
    String source() {
        return """
                let a = uniform(1, %1$s, %1$s)
                let b = uniform(2, %1$s, %1$s) * 2 / %1$s
                let c = a @ b
                print sum(c * a)
                for round in range(%2$s) {
                  for repeat in range(%3$s) {
                    let c = c @ b
                  }
                  print c[0, 0]
                }
                """.formatted(size, ROUNDS, repeats);
    }

    double[] a() {
        return IntStream.range(0, size * size)
                .mapToDouble(i -> ScalarFunction.RANDOM.apply(1, i))
                .toArray();
    }

    double[] b() {
        return IntStream.range(0, size * size)
                .mapToDouble(i -> ScalarFunction.RANDOM.apply(2, i) * 2 / size)
                .toArray();
    }

    Path library(Path folder) {
        return folder.resolve("product" + size + ".so");
    }

    double teraflops(Measurement measurement) {
        return 2 * Math.pow(size, 3) * repeats / (double) measurement.bestRound() / 1e3;
    }
}
