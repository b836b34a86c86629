package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.ir.Payload;

/**
 * A nest that is a batch of matrix products: {@code c[batch, rows, column] += a[batch, rows, terms] * b[batch, terms,
 * column]}, with c contiguous along the column. Each list holds loops of the nest.
 */
record Contraction(
        Nest nest, Address a, Address b, List<Integer> batch, List<Integer> rows, int column, List<Integer> terms) {
    static Optional<Contraction> match(Nest nest) {
        Payload.Product<Nest.Input> product = nest.payload().product().orElse(null);
        if (!nest.reduces()
                || product == null
                || nest.filling().orElse(0) != 0
                || !(product.a() instanceof Nest.Load(Address left))
                || !(product.b() instanceof Nest.Load(Address right))
                || Stream.of(left, right, nest.output())
                        .anyMatch(address -> address.lookup().isPresent())) {
            return Optional.empty();
        }
        return match(nest, left, right).or(() -> match(nest, right, left));
    }

    private static Optional<Contraction> match(Nest nest, Address a, Address b) {
        List<Integer> rows = ownLoops(nest, a, b).boxed().toList();
        return ownLoops(nest, b, a)
                .filter(loop -> !rows.isEmpty() && nest.output().isContiguousAlong(loop))
                .boxed()
                .findFirst()
                .map(column -> new Contraction(
                        nest,
                        a,
                        b,
                        IntStream.range(0, nest.parallel())
                                .filter(loop -> loop != column && !rows.contains(loop))
                                .boxed()
                                .toList(),
                        rows,
                        column,
                        IntStream.range(nest.parallel(), nest.depth()).boxed().toList()));
    }

    private static IntStream ownLoops(Nest nest, Address factor, Address other) {
        return IntStream.range(0, nest.parallel()).filter(loop -> factor.variesWith(loop) && !other.variesWith(loop));
    }

    Payload.Product<Nest.Input> product() {
        return nest.payload().product().orElseThrow();
    }

    /** Whether c starts as its memory, and not as zeros. */
    boolean adds() {
        return nest.filling().isEmpty();
    }

    Size extent(int loop) {
        return nest.extents().get(loop);
    }
}
