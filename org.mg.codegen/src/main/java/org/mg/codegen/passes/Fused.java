package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;

/**
 * A structured op together with the producers that have been fused into it. Their joint payload is built only once, at
 * the end; building it at each fusion would make a long chain quadratic.
 */
final class Fused {
    private record Parts(Fused consumer, Fused producer) {}

    private final Generic root;
    private final @Nullable Parts parts;
    private final List<Generic.Source> leaves;
    private final int operations;
    private final List<Access> reads = new ArrayList<>();

    Fused(Generic op) {
        this(
                op,
                null,
                op.payload().leaves(),
                op.payload().nodes().size() - op.payload().leaves().size());
    }

    private Fused(Generic root, @Nullable Parts parts, List<Generic.Source> leaves, int operations) {
        this.root = root;
        this.parts = parts;
        this.leaves = leaves;
        this.operations = operations;
        for (Generic.Source leaf : leaves) {
            if (leaf instanceof Generic.Read read) {
                reads.add(read.access());
            }
        }
    }

    /** The op before anything went into it. All but its payload still holds. */
    Generic root() {
        return root;
    }

    boolean isLeaf() {
        return operations == 0;
    }

    /** The payload has at most this many. */
    int nodes() {
        return leaves.size() + operations;
    }

    List<Access> reads() {
        return reads;
    }

    Set<Tensor> inputs() {
        return root.inputsWith(reads);
    }

    /** With each read of the producer's result replaced by its arithmetic. */
    Fused absorbing(Fused producer) {
        Set<Generic.Source> merged = LinkedHashSet.newLinkedHashSet(leaves.size() + producer.leaves.size());
        for (Generic.Source leaf : leaves) {
            List<Index.Affine> loops = producer.loopsAt(leaf);
            if (loops == null) {
                merged.add(leaf);
            } else if (movesNothing(loops)) {
                merged.addAll(producer.leaves);
            } else {
                producer.leaves.forEach(inner -> merged.add(inner.through(loops)));
            }
        }
        return new Fused(root, new Parts(this, producer), List.copyOf(merged), operations + producer.operations);
    }

    Generic build() {
        if (parts == null) {
            return root;
        }
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        int result = write(payload, payload::leaf, false);
        return new Generic(
                root.extents(), root.parallel(), payload.build(result), root.output(), root.start(), root.span());
    }

    private int write(Payload.Builder<Generic.Source> payload, ToIntFunction<Generic.Source> leaf, boolean isInner) {
        if (parts == null) {
            return payload.include(
                    isInner ? root.payload().from(root.span()) : root.payload(), leaf, payload::accumulator);
        }
        Fused producer = parts.producer;
        Map<List<Index.Affine>, Integer> written = new HashMap<>();
        return parts.consumer.write(
                payload,
                source -> {
                    List<Index.Affine> loops = producer.loopsAt(source);
                    return loops == null
                            ? leaf.applyAsInt(source)
                            : written.computeIfAbsent(
                                    loops,
                                    _ -> producer.write(
                                            payload,
                                            movesNothing(loops) ? leaf : inner -> leaf.applyAsInt(inner.through(loops)),
                                            true));
                },
                isInner);
    }

    /** This op's loop counters at the element that the source reads, if that is one of its result. */
    private @Nullable List<Index.Affine> loopsAt(Generic.Source source) {
        if (!(source instanceof Generic.Read read && read.access().tensor().equals(root.result()))) {
            return null;
        }
        List<Index.Affine> loops = new ArrayList<>();
        for (int loop = 0; loop < root.extents().size(); loop++) {
            int axis = root.output().indices().indexOf(Index.Affine.along(loop));
            loops.add((Index.Affine) read.access().indices().get(axis));
        }
        return loops;
    }

    private static boolean movesNothing(List<Index.Affine> loops) {
        for (int loop = 0; loop < loops.size(); loop++) {
            if (!loops.get(loop).equals(Index.Affine.along(loop))) {
                return false;
            }
        }
        return true;
    }
}
