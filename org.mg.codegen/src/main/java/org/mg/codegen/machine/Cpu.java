package org.mg.codegen.machine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.shape.ElementType;

/**
 * What kernels need to know of a CPU.
 *
 * @param level the x86-64 feature level, in LLVM's spelling
 * @param lanes the doubles in a vector register
 * @param registers the number of vector registers
 */
public record Cpu(String level, int lanes, int registers, boolean hasFusedMultiplyAdd) implements Target {
    public static final Cpu PORTABLE = new Cpu("x86-64", 2, 16, false);
    public static final Cpu AVX2 = new Cpu("x86-64-v3", 4, 16, true);
    public static final Cpu AVX512 = new Cpu("x86-64-v4", 8, 32, true);

    private static final Set<String> AVX2_FEATURES = Set.of("avx2", "fma", "bmi2");
    private static final Set<String> AVX512_FEATURES = Set.of("avx512f", "avx512bw", "avx512dq", "avx512vl");

    /** The best level that a CPU with these features, named as Linux names them, can run. */
    public static Cpu withFeatures(Set<String> features) {
        if (!features.containsAll(AVX2_FEATURES)) {
            return PORTABLE;
        }
        return features.containsAll(AVX512_FEATURES) ? AVX512 : AVX2;
    }

    /** The levels of its architecture. */
    public List<Cpu> family() {
        return List.of(PORTABLE, AVX2, AVX512);
    }

    public int lanes(ElementType element) {
        return lanes * Double.BYTES / element.bytes();
    }

    public static Cpu host() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            String flags =
                    lines.filter(line -> line.startsWith("flags")).findFirst().orElse("");
            return withFeatures(Set.copyOf(Arrays.asList(flags.split(" ", -1))));
        } catch (IOException | UncheckedIOException _) {
            return PORTABLE;
        }
    }

    @Override
    public String triple() {
        return "x86_64-unknown-linux-gnu";
    }

    @Override
    public String attributes() {
        return " \"target-cpu\"=\"" + level + "\"";
    }

    @Override
    public List<String> clangFlags() {
        return List.of("-fPIC", "-march=" + level);
    }
}
