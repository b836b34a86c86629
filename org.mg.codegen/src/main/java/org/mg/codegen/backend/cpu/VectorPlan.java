package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.dsl.program.Reduction;

/**
 * Which loop of a nest runs innermost, and in how wide vectors.
 *
 * @param across a parallel loop along which some input lies in memory, while the vector loop strides over it
 * @param mayReorder whether the terms of its reduction may be taken in any order
 */
record VectorPlan(int loop, int lanes, OptionalInt across, boolean mayReorder, Tuning tuning) {
    private static final long VERY_SHORT = 3;

    /** For a nest with at least one loop from {@code first} on. */
    static VectorPlan of(Nest nest, int first, int lanes, boolean strictFp, Tuning tuning) {
        Optional<Reduction> reduction = nest.payload().reduction();
        boolean mayReorder = reduction.isPresent()
                && !(strictFp && reduction.get() == Reduction.SUM)
                && nest.output().lookup().isEmpty();
        IntPredicate vectorises = loop -> loop < nest.parallel() ? nest.output().isContiguousAlong(loop) : mayReorder;
        List<Address> loads = nest.loads();
        int best = nest.depth() - 1;
        for (int loop = best - 1; loop >= first; loop--) {
            boolean better = !vectorises.test(best) || score(nest, loop) > score(nest, best);
            best = vectorises.test(loop) && better ? loop : best;
        }
        int chosen = best;
        OptionalInt across = nest.reduces()
                ? OptionalInt.empty()
                : IntStream.range(first, nest.parallel())
                        .filter(other -> other != chosen)
                        .filter(other -> loads.stream()
                                .anyMatch(load -> isStrided(load, chosen) && load.isContiguousAlong(other)))
                        .findFirst();
        return new VectorPlan(chosen, vectorises.test(chosen) ? lanes : 1, across, mayReorder, tuning);
    }

    /** Any loop that fills a vector beats a very short one. */
    private static int score(Nest nest, int loop) {
        return (nest.extents().get(loop).most() <= VERY_SHORT
                        ? -2 * nest.loads().size()
                        : 0)
                + nest.loads().stream()
                        .mapToInt(load -> load.isContiguousAlong(loop) ? 1 : isStrided(load, loop) ? -1 : 0)
                        .sum();
    }

    static boolean isStrided(Address load, int loop) {
        return load.variesWith(loop) && !load.isContiguousAlong(loop);
    }
}
