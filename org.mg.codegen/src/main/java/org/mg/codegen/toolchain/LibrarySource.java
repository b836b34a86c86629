package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.llvm.LlvmWriter;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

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

    /**
     * What the runtime calls. Before glibc 2.34 these are three libraries, and a program may have loaded only the first.
     * We link with empty stand-ins of their names, so that no symbol is tied to a version of glibc.
     */
    private static final List<String> SYSTEM_LIBRARIES = List.of("libc.so.6", "libdl.so.2", "libpthread.so.0");

    private static final Supplier<byte[]> RUNTIME =
            Suppliers.memoize(() -> Resources.bytes(LibrarySource.class, "mgrt.o"));

    public record Part(String ir, int optimization) {}

    public static LibrarySource runtimeAlone() {
        return new LibrarySource(List.of(), Map.of(), Cpu.PORTABLE, List.of(), true, Optional.empty());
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
        return Resources.bytes(LibrarySource.class, "numerics-" + cpu.level() + ".o");
    }

    /** The same for any two sources that give the same library. */
    public String fingerprint() {
        Hasher hasher = Hashing.sha256()
                .newHasher()
                .putBytes(RUNTIME.get())
                .putString(Llvm.RECIPE + SYSTEM_LIBRARIES + cpu + exports(), UTF_8);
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
        List<Path> inputs = new ArrayList<>(compile(llvm, folder));
        for (String name : SYSTEM_LIBRARIES) {
            inputs.add(Files.write(folder.resolve(name + ".stand-in"), Resources.bytes(LibrarySource.class, name)));
        }
        Path library = folder.resolve("library.so");
        llvm.link(inputs, Files.writeString(folder.resolve("exports.map"), exports()), library);
        return library;
    }

    /** The object files, the runtime's among them. */
    List<Path> compile(Llvm llvm, Path folder) throws IOException {
        List<Path> objects = new ArrayList<>(List.of(Files.write(folder.resolve("mgrt.o"), RUNTIME.get())));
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

    private String exports() {
        return "{ global: " + entries.stream().map(name -> name + "; ").collect(joining())
                + (exportsRuntime ? "mgrt_*; " : "") + "local: *; };";
    }
}
