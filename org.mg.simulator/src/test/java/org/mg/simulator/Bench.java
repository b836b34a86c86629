package org.mg.simulator;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.mg.gpu.Dim3;

/** A simulator with one module loaded, and short ways to move arrays and launch. */
final class Bench {
    static final String HEADER = ".version 7.0\n.target sm_80\n.address_size 64\n";

    final Simulator device = new Simulator();
    private final Simulator.SimulatedModule module;

    Bench(String ptx) {
        module = device.load(ptx);
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Bench.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A module with the kernel {@code k(out)}, whose body starts on line 9 with the pointer in {@code %out}. */
    static String kernel(String body) {
        return HEADER + """
                .visible .entry k(.param .u64 out) {
                .reg .pred %p<4>;
                .reg .b16 %h<4>;
                .reg .b32 %r<4>;
                .reg .b64 %d<4>, %out;
                ld.param.u64 %out, [out];""" + " " + body + "\n}\n";
    }

    static double[] counting(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    long upload(double... values) {
        return upload(MemorySegment.ofArray(values));
    }

    long upload(MemorySegment values) {
        long address = device.allocate(values.byteSize());
        device.copyToDevice(address, values);
        return address;
    }

    double[] doubles(long address, int count) {
        double[] values = new double[count];
        device.copyFromDevice(MemorySegment.ofArray(values), address);
        return values;
    }

    int[] ints(long address, int count) {
        int[] values = new int[count];
        device.copyFromDevice(MemorySegment.ofArray(values), address);
        return values;
    }

    long[] longs(long address, int count) {
        long[] values = new long[count];
        device.copyFromDevice(MemorySegment.ofArray(values), address);
        return values;
    }

    void launch(String kernel, int blocks, int threads, Number... arguments) {
        launch(kernel, Dim3.of(blocks), Dim3.of(threads), arguments);
    }

    void launch(String kernel, Dim3 grid, Dim3 block, Number... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment pointers = arena.allocate(ADDRESS, arguments.length + 1L);
            for (int index = 0; index < arguments.length; index++) {
                MemorySegment value = switch (arguments[index]) {
                    case Double real -> arena.allocateFrom(JAVA_DOUBLE, real);
                    case Integer word -> arena.allocateFrom(JAVA_INT, word);
                    case Number other -> arena.allocateFrom(JAVA_LONG, other.longValue());
                };
                pointers.setAtIndex(ADDRESS, index, value);
            }
            module.kernel(kernel).launch(grid, block, MemorySegment.ofAddress(pointers.address()));
        }
    }

    KernelStatistics statistics() {
        return KernelStatistics.total(device.statistics());
    }
}
