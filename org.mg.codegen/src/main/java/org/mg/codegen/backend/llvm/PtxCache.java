package org.mg.codegen.backend.llvm;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.listing.Listing;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.util.Each;

/**
 * Keeps the PTX of kernels between the versions of a file, so that after an edit LLVM compiles only the kernels that
 * changed. A kernel is known by its LLVM IR, whatever its name and its place in the source. Safe for several threads.
 */
public final class PtxCache {
    private static final long MAX_CHARACTERS = 1 << 24;

    /** Comments and debug metadata: all that says where a kernel's source is. */
    private static final Pattern POSITIONS = Pattern.compile("(?m)^(;|!\\d+ = (distinct )?!DI).*\\n");

    /** A kernel of the current version, alone in a module. */
    private record Wanted(Routine routine, Traced alone, String key) {}

    private final Cache<String, PtxKernel> compiled = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_CHARACTERS)
            .<String, PtxKernel>weigher(
                    (key, kernel) -> key.length() + kernel.code().length())
            .build();

    /**
     * The unit's PTX. It is empty if the unit must be compiled as a whole: when it has no kernels, or they share a
     * function that LLVM did not inline.
     *
     * @param llvm compiles a module, always with the same options for one {@code gpu}
     */
    public Optional<Listing> listing(Unit unit, Gpu gpu, Function<Traced, String> llvm) {
        List<Wanted> wanted = unit.routines().values().stream()
                .filter(routine -> routine.role() == Routine.Role.GPU_KERNEL)
                .map(routine -> wanted(unit, routine, gpu))
                .toList();
        Map<String, PtxKernel> known = new HashMap<>(compiled.getAllPresent(Each.map(wanted, Wanted::key)));
        List<Wanted> missing =
                wanted.stream().filter(kernel -> !known.containsKey(kernel.key)).toList();
        if (!missing.isEmpty()) {
            Traced module = LlvmWriter.trace(unit, Each.map(missing, Wanted::routine), gpu);
            String ptx = llvm.apply(module);
            if (ptx.contains("\n.func")) {
                return Optional.empty();
            }
            Map<String, PtxKernel> byName = Maps.uniqueIndex(PtxKernel.split(ptx, module), PtxKernel::name);
            missing.forEach(kernel -> known.put(kernel.key, requireNonNull(byName.get(kernel.routine.name()))));
            compiled.putAll(known);
        }
        return wanted.isEmpty() ? Optional.empty() : Optional.of(joined(wanted, known));
    }

    private static Wanted wanted(Unit unit, Routine routine, Gpu gpu) {
        Traced alone = LlvmWriter.trace(unit, List.of(routine), gpu);
        return new Wanted(
                routine, alone, POSITIONS.matcher(alone.ir()).replaceAll("").replace(routine.name(), ""));
    }

    private static Listing joined(List<Wanted> wanted, Map<String, PtxKernel> known) {
        List<PtxKernel> kernels = new ArrayList<>();
        for (Wanted kernel : wanted) {
            String name = kernel.routine.name();
            kernels.add(requireNonNull(known.get(kernel.key)).as(name, kernel.alone.places(name), kernels.size()));
        }
        Listing.Builder out = new Listing.Builder();
        kernels.getFirst().preamble().lines().forEach(out::line);
        kernels.stream()
                .flatMap(kernel -> kernel.variables().stream())
                .distinct()
                .forEach(out::line);
        Streams.forEachPair(
                wanted.stream(),
                kernels.stream(),
                (source, kernel) -> source.alone.addAssembly(kernel.code(), false, out));
        return out.build();
    }
}
