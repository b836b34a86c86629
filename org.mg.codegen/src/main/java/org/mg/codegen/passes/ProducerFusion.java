package org.mg.codegen.passes;

import static org.mg.dsl.program.ScalarFunction.ABS;
import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.GE;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.LE;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Aliases;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/**
 * Computes an elementwise op inside the op that reads it, so that its result never reaches memory.
 *
 * <pre>t[i] = a[i] - b[i];  u[i] = t[i] * a[i]   =>   u[i] = (a[i] - b[i]) * a[i]</pre>
 *
 * A view goes into all its readers, and so does cheap arithmetic on much smaller tensors. Anything else goes only into a sole reader that needs each element once.
 */
public final class ProducerFusion {
    /** Beyond these a kernel runs out of registers, and takes long to compile. */
    private static final int MAX_NODES = 96;

    private static final int MAX_READS = 16;

    private static final int MAX_REPEATED_NODES = 6;
    private static final Set<ScalarFunction> SIMPLE =
            EnumSet.of(ADD, SUB, MUL, NEG, ABS, EQ, NE, LT, LE, GT, GE, WHERE);

    private record Placed(Fused op, int position) {}

    /** Masks are repeated where comparisons of indices are cheaper to make again than to read, as on a GPU. */
    public record Policy(boolean onlyViews, boolean repeatsMasks) {}

    private final Policy policy;
    private final Aliases aliases;
    private final Map<Tensor, Placed> producers = new HashMap<>();
    private final Map<Tensor, Integer> readers = new HashMap<>();
    private final Map<Tensor, Integer> lastOverwritten = new HashMap<>();

    private ProducerFusion(Block block, Policy policy, Aliases aliases) {
        this.policy = policy;
        this.aliases = aliases;
        block.ops().forEach(op -> count(new HashSet<>(op.inputs()), 1));
        count(block.yields(), 1);
    }

    public static Program run(Program program, Policy policy) {
        return program.map(function -> run(function, policy));
    }

    static Func run(Func function, Policy policy) {
        return DeadCode.remove(function.with(fuse(function.body(), policy, new Aliases(function))));
    }

    private static Block fuse(Block block, Policy policy, Aliases aliases) {
        ProducerFusion pass = new ProducerFusion(block, policy, aliases);
        List<Optional<Fused>> fused = new ArrayList<>();
        block.ops().forEach(op -> fused.add(pass.visit(op, fused.size())));
        List<Op> ops = new ArrayList<>(block.ops());
        for (int position = 0; position < ops.size(); position++) {
            Interruption.check();
            // An op that has gone into all its readers stays as it was, and is dead code.
            Fused op = fused.get(position).orElse(null);
            if (op != null && pass.readersOf(op) > 0) {
                ops.set(position, Kernel.of(op.build()));
            }
        }
        return new Block(ops, block.yields()).mapBodies(body -> fuse(body, policy, aliases));
    }

    private Optional<Fused> visit(Op op, int position) {
        Interruption.check();
        op.overwritten().forEach(tensor -> lastOverwritten.put(aliases.root(tensor), position));
        return Kernel.loneStage(op).map(stage -> {
            Fused fused = new Fused(stage);
            for (var next = nextProducer(fused); next.isPresent(); next = nextProducer(fused)) {
                fused = inline(next.get(), fused);
            }
            if (stage.start() instanceof Generic.Unwritten) {
                producers.put(stage.result(), new Placed(fused, position));
            }
            return fused;
        });
    }

    private Optional<Fused> nextProducer(Fused consumer) {
        for (Access read : consumer.reads()) {
            Placed producer = producers.get(read.tensor());
            if (producer != null && pays(producer.op, consumer) && mayMove(producer)) {
                return Optional.of(producer.op);
            }
        }
        return Optional.empty();
    }

    /** Reading a tensor after an update of it would force that update to work on a copy. */
    private boolean mayMove(Placed producer) {
        return lastOverwritten.isEmpty()
                || producer.op.inputs().stream()
                        .allMatch(input -> lastOverwritten.getOrDefault(aliases.root(input), -1) < producer.position);
    }

    private boolean pays(Fused producer, Fused consumer) {
        boolean isView = producer.isLeaf()
                && producer.reads().size() == 1
                && producer.reads().getFirst().isAffine();
        boolean readsNothing = producer.isLeaf() && producer.reads().isEmpty();
        boolean fits = (readersOf(producer) == 1 || isCheaperToRepeat(producer))
                && producer.nodes() + consumer.nodes() <= MAX_NODES
                && producer.reads().size() + consumer.reads().size() <= MAX_READS;
        if (!isView && (policy.onlyViews || !(readsNothing || fits))) {
            return false;
        }
        Tensor result = producer.root().result();
        List<Access> reads = new ArrayList<>(consumer.reads());
        reads.removeIf(read -> !read.tensor().equals(result));
        if (Each.any(reads, read -> !read.isAffine())) {
            return false;
        }
        return isView
                || (!Each.any(reads, read -> overlaps(read, consumer.root()))
                        && !(consumer.root().reduces() && consumer.build().isMatrixProduct())
                        && (readsNothing || isMask(producer) || needsEachElementOnce(consumer, reads)));
    }

    private boolean isMask(Fused producer) {
        return producer.reads().isEmpty() && isCheaperToRepeat(producer);
    }

    /** Such as the differences of all pairs: a few simple operations on tensors that are much smaller than their result. */
    private boolean isCheaperToRepeat(Fused producer) {
        int loops = producer.root().extents().size();
        return producer.nodes() <= MAX_REPEATED_NODES
                && loops > 1
                && (policy.repeatsMasks || !producer.reads().isEmpty())
                && producer.reads().stream()
                        .allMatch(read ->
                                read.isAffine() && !IntStream.range(0, loops).allMatch(read::uses))
                && producer.build().payload().nodes().stream()
                        .allMatch(node -> !(node instanceof Payload.Apply<Generic.Source> apply)
                                || SIMPLE.contains(apply.function()));
    }

    /** Whether windows may read an element twice. With arithmetic in it, their view would not go into a product either. */
    private static boolean overlaps(Access read, Generic reader) {
        return Each.only(Index.Affine.class, read.indices().stream())
                .anyMatch(index -> index.isWindow()
                        && reader.extents().get(index.terms().getLast().loop()).upperBound()
                                > (double) index.terms().getFirst().stride());
    }

    /** Of the tensor that these reads are of, as a value and not as an index or a destination. */
    private static boolean needsEachElementOnce(Fused consumer, List<Access> reads) {
        Generic root = consumer.root();
        Tensor tensor = reads.getFirst().tensor();
        Predicate<Access> isIndexedByIt = access -> !access.isAffine()
                && access.indexSources().anyMatch(index -> index.tensor().equals(tensor));
        return reads.size() == 1
                && IntStream.range(0, root.extents().size()).allMatch(reads.getFirst()::uses)
                && !root.destination().equals(Optional.of(tensor))
                && !isIndexedByIt.test(root.output())
                && !Each.any(consumer.reads(), isIndexedByIt);
    }

    private Fused inline(Fused producer, Fused consumer) {
        Fused fused = consumer.absorbing(producer);
        count(consumer.inputs(), -1);
        count(fused.inputs(), 1);
        if (readersOf(producer) == 0) {
            count(producer.inputs(), -1);
        }
        return fused;
    }

    private int readersOf(Fused op) {
        return readers.getOrDefault(op.root().result(), 0);
    }

    private void count(Collection<Tensor> tensors, int change) {
        tensors.forEach(tensor -> readers.merge(tensor, change, Integer::sum));
    }
}
