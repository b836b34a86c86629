package org.mg.tests.gpucheck;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.gpu.DeviceException;
import org.mg.gpu.GpuDevice;

/** The machine's own cuBLAS. It works in the primary context, so it can use a {@link GpuDevice}'s memory. */
record Cublas(String file, SymbolLookup symbols) {
    /** Every call passes as many words as the longest needs. On x86-64 an int travels as a word does. */
    private static final int WORDS = 14;

    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_INT, Collections.nCopies(WORDS, JAVA_LONG).toArray(MemoryLayout[]::new)));

    /** By default, the newest that the loader finds, or else the one in the toolkit's usual place. */
    static Optional<Cublas> find(Optional<String> chosen) {
        List<String> files = new ArrayList<>();
        for (String folder : List.of("", "/usr/local/cuda/lib64/")) {
            List.of(".13", ".12", ".11", "").forEach(version -> files.add(folder + "libcublas.so" + version));
        }
        for (String file : chosen.map(List::of).orElse(files)) {
            try {
                return Optional.of(new Cublas(file, SymbolLookup.libraryLookup(file, Arena.global())));
            } catch (IllegalArgumentException _) {
                // The next name may do.
            }
        }
        return Optional.empty();
    }

    Product.Measurement measure(Product product, GpuDevice device) {
        double[] first = product.a();
        long c = upload(device, first);
        long b = upload(device, product.b());
        long next = device.allocate((long) first.length * Double.BYTES);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment created = arena.allocate(JAVA_LONG);
            call("cublasCreate_v2", created.address());
            long handle = created.get(JAVA_LONG, 0);
            long one = arena.allocateFrom(JAVA_DOUBLE, 1).address();
            long zero = arena.allocateFrom(JAVA_DOUBLE, 0).address();
            long n = product.size();

            double[] result = new double[first.length];
            List<Long> times = new ArrayList<>();
            for (int step = 0; step <= Product.ROUNDS * product.repeats(); step++) {
                // cuBLAS is column-major, so it sees each matrix transposed, and takes the factors the other way round.
                call("cublasDgemm_v2", handle, 0, 0, n, n, n, one, b, n, c, n, zero, next, n);
                long spent = c;
                c = next;
                next = spent;
                if (step == 0) {
                    device.copyFromDevice(MemorySegment.ofArray(result), c);
                }
                if (step % product.repeats() == 0) {
                    device.synchronize();
                    times.add(System.nanoTime());
                }
            }
            call("cublasDestroy_v2", handle);
            List.of(b, c, next).forEach(device::free);
            return new Product.Measurement(
                    IntStream.range(0, first.length)
                            .mapToDouble(i -> result[i] * first[i])
                            .sum(),
                    times);
        }
    }

    private static long upload(GpuDevice device, double[] values) {
        long address = device.allocate((long) values.length * Double.BYTES);
        device.copyToDevice(address, MemorySegment.ofArray(values));
        return address;
    }

    private void call(String function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, WORDS);
        MemorySegment address =
                symbols.find(function).orElseThrow(() -> DeviceException.refused(file + " lacks " + function));
        int status;
        try {
            status = (int) CALL.invokeExact(
                    address, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + function, e);
        }
        if (status != 0) {
            throw DeviceException.refused(function + " gave status " + status);
        }
    }
}
