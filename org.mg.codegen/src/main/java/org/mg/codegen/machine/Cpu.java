package org.mg.codegen.machine;

import com.google.common.collect.Sets;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.shape.ElementType;

/**
 * All that code for a CPU depends on.
 *
 * @param level the architecture's feature level, in LLVM's spelling
 * @param lanes the doubles in a vector register
 * @param registers the number of vector registers
 */
public record Cpu(Platform platform, String level, int lanes, int registers, boolean hasFusedMultiplyAdd)
        implements Target {
    private static final Set<String> AVX2_FEATURES = Set.of("avx2", "fma", "bmi2");
    private static final Set<String> AVX512_FEATURES = Set.of("avx512f", "avx512bw", "avx512dq", "avx512vl");

    /** The best level that a CPU with these features, named as Linux names them, can run. */
    public static Cpu withFeatures(Platform platform, Set<String> features) {
        boolean hasAvx2 = !platform.isArm() && features.containsAll(AVX2_FEATURES);
        return platform.cpus().get(!hasAvx2 ? 0 : features.containsAll(AVX512_FEATURES) ? 2 : 1);
    }

    /** For a machine that is not at hand. Nearly every x86-64 CPU since 2013 has AVX2. */
    public static Cpu usual(Platform platform) {
        return withFeatures(platform, AVX2_FEATURES);
    }

    public static Cpu host() {
        Platform platform = Platform.host();
        return withFeatures(platform, platform == Platform.X86_64_WINDOWS ? featuresInJava() : featuresInProc());
    }

    private static Set<String> featuresInProc() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            String flags =
                    lines.filter(line -> line.startsWith("flags")).findFirst().orElse("");
            return Set.copyOf(Arrays.asList(flags.split(" ", -1)));
        } catch (IOException | UncheckedIOException _) {
            return Set.of();
        }
    }

    /** Those that the JVM uses. Asking it takes longer than reading a file. */
    private static Set<String> featuresInJava() {
        HotSpotDiagnosticMXBean java = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        int avx = Integer.parseInt(java.getVMOption("UseAVX").getValue());
        return avx < 2 || !Boolean.parseBoolean(java.getVMOption("UseFMA").getValue())
                ? Set.of()
                : avx == 2 ? AVX2_FEATURES : Sets.union(AVX2_FEATURES, AVX512_FEATURES);
    }

    /** The level that every CPU of its platform has. */
    public Cpu plainest() {
        return platform.cpus().getFirst();
    }

    public int lanes(ElementType element) {
        return lanes * Double.BYTES / element.bytes();
    }

    @Override
    public String triple() {
        return platform.triple();
    }

    @Override
    public String attributes() {
        return " \"target-cpu\"=\"" + (platform.isArm() ? "generic" : level) + "\"";
    }

    /** Without features of its own, a function gets those of clang's {@code -march}. */
    public String plainestAttributes() {
        return plainest().attributes() + " \"target-features\"=\"+" + (platform.isArm() ? "neon" : "sse2") + "\"";
    }

    @Override
    public List<String> clangFlags() {
        return platform.os() == Platform.Os.LINUX ? List.of("-fPIC", "-march=" + level) : List.of("-march=" + level);
    }
}
