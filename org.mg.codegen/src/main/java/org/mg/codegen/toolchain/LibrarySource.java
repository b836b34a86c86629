package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.llvm.LlvmWriter;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Platform;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/**
 * All that a shared library or an executable is built from. It comes in parts that compile side by side.
 *
 * @param binaries large data, by the names of the files from which the parts include it
 * @param exportsRuntime whether a host process may call the runtime in it
 */
public record LibrarySource(
        List<Part> parts,
        Map<String, Data.Words> binaries,
        Cpu cpu,
        List<String> entries,
        boolean exportsRuntime,
        Optional<EmbeddedPtx> ptx) {
    /** In instructions of the loop IR. Less is not worth starting another clang. */
    private static final int MIN_PART = 1500;

    /** Larger host code is left unoptimised: it mostly waits for kernels, and LLVM would take long over it. */
    private static final int MAX_OPTIMIZED_HOST = 3000;

    private static final int MAX_WORDS_AS_TEXT = 1024;

    private static final Map<Platform, byte[]> RUNTIMES = new ConcurrentHashMap<>();

    public record Part(String ir, int optimization) {}

    public static LibrarySource runtimeAlone() {
        return new LibrarySource(
                List.of(), Map.of(), Platform.host().cpus().getFirst(), List.of(), true, Optional.empty());
    }

    public static LibrarySource of(Unit unit, Cpu cpu, int optimization, boolean exportsRuntime) {
        List<Routine> all = List.copyOf(unit.routines().values());
        List<Routine> host = all.stream()
                .filter(routine ->
                        routine.role() == Routine.Role.HOST || routine.role().isEntry())
                .toList();
        List<Routine> kernels = all.stream()
                .filter(routine -> routine.role() == Routine.Role.KERNEL)
                .toList();
        int hostSize = size(host);
        boolean hostApart = hostSize > MAX_OPTIMIZED_HOST;
        List<Routine> optimized = hostApart
                ? kernels
                : Stream.concat(kernels.stream(), host.stream()).toList();
        int count = Math.clamp(
                (size(all) - hostSize) / MIN_PART, 1, Runtime.getRuntime().availableProcessors());

        Map<String, Data.Words> binaries = new TreeMap<>();
        unit.data().forEach((name, data) -> {
            if (data instanceof Data.Words table && table.words().length() > MAX_WORDS_AS_TEXT) {
                binaries.put(name, table);
            }
        });

        List<Part> parts = new ArrayList<>();
        for (int part = 0; part < count; part++) {
            List<Routine> share = IntStream.iterate(part, i -> i < optimized.size(), i -> i + count)
                    .mapToObj(optimized::get)
                    .toList();
            String ir = LlvmWriter.write(unit, share, cpu, binaries.keySet());
            parts.add(new Part(part == 0 ? ir + lanesOf(cpu) : ir, optimization));
        }
        if (hostApart) {
            parts.add(new Part(LlvmWriter.write(unit, host, cpu, binaries.keySet()), 0));
        }
        List<String> entries = host.stream()
                .filter(routine -> routine.role().isEntry())
                .map(Routine::name)
                .toList();
        return new LibrarySource(List.copyOf(parts), binaries, cpu, entries, exportsRuntime, Optional.empty());
    }

    public LibrarySource with(EmbeddedPtx kernels) {
        return new LibrarySource(parts, binaries, cpu, entries, exportsRuntime, Optional.of(kernels));
    }

    /** For the runtime's {@code cpu_features.c}, which refuses a CPU with narrower vectors. */
    private static String lanesOf(Cpu cpu) {
        return "@mgrt_lanes = hidden constant i64 " + cpu.lanes() + "\n";
    }

    private static int size(List<Routine> routines) {
        return routines.stream().mapToInt(Routine::size).sum();
    }

    private boolean usesNumerics() {
        return Each.any(parts, part -> part.ir.contains("@" + Unit.NUMERICS));
    }

    private byte[] numerics() {
        return Linker.runtimeFile(cpu.platform(), "numerics-" + cpu.level() + ".o");
    }

    private byte[] runtime() {
        return RUNTIMES.computeIfAbsent(cpu.platform(), platform -> Linker.runtimeFile(platform, "mgrt.o"));
    }

    /** The same for any two sources that give the same library. */
    public String fingerprint() {
        Hasher hasher = Hashing.sha256()
                .newHasher()
                .putBytes(runtime())
                .putString(Llvm.RECIPE + Linker.RECIPE + cpu + entries + exportsRuntime, UTF_8);
        parts.forEach(part ->
                hasher.putInt(part.optimization).putInt(part.ir.length()).putString(part.ir, UTF_8));
        if (usesNumerics()) {
            hasher.putBytes(numerics());
        }
        binaries.values().forEach(data -> hasher.putInt(data.words().length()).putBytes(data.bytes()));
        ptx.ifPresent(kernels -> hasher.putString(kernels.origin(), UTF_8));
        return hasher.hash().toString();
    }

    /** Builds the library in a folder, where it leaves every intermediate file too. */
    public Path build(Llvm llvm, Path folder) throws IOException {
        return Files.move(
                build(llvm, folder, "program"), folder.resolve("library.so"), StandardCopyOption.REPLACE_EXISTING);
    }

    /** The library's name is made of the stem, as its platform does. */
    Path build(Llvm llvm, Path folder, String stem) throws IOException {
        return new Linker(llvm, cpu.platform(), folder).library(compile(llvm, folder), entries, exportsRuntime, stem);
    }

    /** The object files, the runtime's among them. */
    List<Path> compile(Llvm llvm, Path folder) throws IOException {
        List<Path> objects = new ArrayList<>(List.of(Files.write(folder.resolve("mgrt.o"), runtime())));
        if (usesNumerics()) {
            objects.add(Files.write(folder.resolve("numerics.o"), numerics()));
        }
        for (Map.Entry<String, Data.Words> binary : binaries.entrySet()) {
            Files.write(folder.resolve(binary.getKey()), binary.getValue().bytes());
        }
        try (ExecutorService compilers = Executors.newCachedThreadPool()) {
            List<CompletableFuture<byte[]>> compiled = parts.stream()
                    .map(part -> CompletableFuture.supplyAsync(
                            () -> llvm.in(folder).compile(part.ir, cpu, part.optimization, Llvm.Product.OBJECT),
                            compilers))
                    .toList();
            if (ptx.isPresent()) {
                objects.add(Files.write(folder.resolve("kernels.o"), ptx.get().compile(llvm, cpu, folder)));
            }
            for (int i = 0; i < parts.size(); i++) {
                Files.writeString(folder.resolve("part" + i + ".ll"), parts.get(i).ir);
                objects.add(Files.write(folder.resolve("part" + i + ".o"), DeepStack.await(compiled.get(i))));
            }
        }
        return objects;
    }
}
