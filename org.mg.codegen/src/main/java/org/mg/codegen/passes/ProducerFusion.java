package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Aliases;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Interruption;

/**
 * Computes an elementwise op inside the op that reads it, so that its result never reaches memory.
 *
 * <pre>t[i] = a[i] - b[i];  u[i] = t[i] * a[i]   =>   u[i] = (a[i] - b[i]) * a[i]</pre>
 *
 * A view goes into all its readers. Anything else goes only into a sole reader that needs each element once.
 */
public final class ProducerFusion {
    /** Beyond these a kernel runs out of registers, and takes long to compile. */
    private static final int MAX_NODES = 96;

    private static final int MAX_READS = 16;

    private record Placed(Generic generic, int position) {}

    private final boolean onlyViews;
    private final Aliases aliases;
    private final Map<Tensor, Placed> producers = new HashMap<>();
    private final Map<Tensor, Integer> readers = new HashMap<>();
    private final Map<Tensor, Integer> lastOverwritten = new HashMap<>();

    private ProducerFusion(Block block, boolean onlyViews, Aliases aliases) {
        this.onlyViews = onlyViews;
        this.aliases = aliases;
        block.ops().forEach(op -> count(Set.copyOf(op.inputs()), 1));
        count(block.yields(), 1);
    }

    public static Program run(Program program, boolean onlyViews) {
        return program.map(
                function -> DeadCode.remove(function.with(fuse(function.body(), onlyViews, new Aliases(function)))));
    }

    private static Block fuse(Block block, boolean onlyViews, Aliases aliases) {
        ProducerFusion pass = new ProducerFusion(block, onlyViews, aliases);
        List<Op> ops = new ArrayList<>();
        for (Op op : block.ops()) {
            ops.add(pass.visit(op, ops.size()));
        }
        return new Block(ops, block.yields()).mapBodies(body -> fuse(body, onlyViews, aliases));
    }

    private Op visit(Op op, int position) {
        Interruption.check();
        Optional<Generic> stage = Kernel.loneStage(op);
        op.overwritten().forEach(tensor -> lastOverwritten.put(aliases.root(tensor), position));
        if (stage.isEmpty()) {
            return op;
        }
        Generic fused = stage.get();
        for (var next = nextProducer(fused); next.isPresent(); next = nextProducer(fused)) {
            fused = inline(next.get(), fused);
        }
        if (fused.start() instanceof Generic.Unwritten) {
            producers.put(fused.result(), new Placed(fused, position));
        }
        return Kernel.of(fused);
    }

    private Optional<Generic> nextProducer(Generic consumer) {
        for (Access read : consumer.reads()) {
            Placed producer = producers.get(read.tensor());
            if (producer != null && pays(producer.generic, consumer) && mayMove(producer)) {
                return Optional.of(producer.generic);
            }
        }
        return Optional.empty();
    }

    /** Reading a tensor after an update of it would force that update to work on a copy. */
    private boolean mayMove(Placed producer) {
        return producer.generic.inputs().stream()
                .allMatch(input -> lastOverwritten.getOrDefault(aliases.root(input), -1) < producer.position);
    }

    private boolean pays(Generic producer, Generic consumer) {
        boolean isLeaf = producer.payload().nodes().size() == 1;
        if (!isLeaf && readers.getOrDefault(producer.result(), 0) > 1) {
            return false;
        }
        List<Access> reads = consumer.reads().stream()
                .filter(read -> read.tensor().equals(producer.result()))
                .toList();
        if (!reads.stream().allMatch(Access::isAffine)) {
            return false;
        }
        if (isLeaf
                && producer.reads().size() == 1
                && producer.reads().getFirst().isAffine()) {
            return true;
        }
        if (onlyViews || consumer.isMatrixProduct()) {
            return false;
        }
        return (isLeaf && producer.reads().isEmpty())
                || (readers.getOrDefault(producer.result(), 0) == 1
                        && reads.size() == 1
                        && IntStream.range(0, consumer.extents().size()).allMatch(reads.getFirst()::uses)
                        && !consumer.destination().equals(Optional.of(producer.result()))
                        && consumer.indexReads().stream()
                                .noneMatch(read -> read.tensor().equals(producer.result()))
                        && producer.payload().nodes().size()
                                        + consumer.payload().nodes().size()
                                <= MAX_NODES
                        && producer.reads().size() + consumer.reads().size() <= MAX_READS);
    }

    private Generic inline(Generic producer, Generic consumer) {
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        int result = payload.include(
                consumer.payload(),
                source -> {
                    if (source instanceof Generic.Read(Access read)
                            && read.tensor().equals(producer.result())) {
                        List<Index.Affine> loops = loopsAt(producer, read);
                        return payload.include(
                                producer.payload().from(producer.span()),
                                inner -> payload.leaf(inner.through(loops)),
                                payload::accumulator);
                    }
                    return payload.leaf(source);
                },
                payload::accumulator);

        Generic fused = new Generic(
                consumer.extents(),
                consumer.parallel(),
                payload.build(result),
                consumer.output(),
                consumer.start(),
                consumer.span());
        count(consumer.inputs(), -1);
        count(fused.inputs(), 1);
        if (readers.getOrDefault(producer.result(), 0) == 0) {
            count(producer.inputs(), -1);
        }
        return fused;
    }

    /** The producer's loop counters at the element that {@code read} wants. */
    private static List<Index.Affine> loopsAt(Generic producer, Access read) {
        return IntStream.range(0, producer.extents().size())
                .mapToObj(loop -> (Index.Affine)
                        read.indices().get(producer.output().indices().indexOf(Index.Affine.along(loop))))
                .toList();
    }

    private void count(Collection<Tensor> tensors, int change) {
        tensors.forEach(tensor -> readers.merge(tensor, change, Integer::sum));
    }
}
