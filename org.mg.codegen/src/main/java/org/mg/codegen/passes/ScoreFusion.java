package org.mg.codegen.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/**
 * Keeps attention's scores out of a GPU's memory. They are a product that is much larger than its factors. If all that is
 * made of it elementwise ends in reductions and further products, each of those computes the tiles that it needs itself.
 *
 * <pre>s = q @ k;  m = row_max(s);  p = exp(s - m);  o = p @ v   =>   m = row_max(q @ k);  o = exp(q @ k - m) @ v</pre>
 *
 * The backward pass has the same form, with a second such product for the gradient of {@code p}.
 */
public final class ScoreFusion {
    /** A narrower product is cheap to store, and the tiles would be partly empty. */
    private static final long MIN_SIDE = 64;
    /** A block goes along one side by itself, so a long one with a short other would leave the GPU idle. */
    private static final long MAX_ASPECT = 8;

    /** The products that are not to be stored. */
    private final Map<Tensor, Generic> products;
    /** What is made of them elementwise, in terms of them alone. */
    private final Map<Tensor, Generic> derived = new HashMap<>();

    private final SetMultimap<Tensor, Tensor> sources = HashMultimap.create();
    private final Set<Tensor> refused = new HashSet<>();
    private final Set<Tensor> reduced = new HashSet<>();
    private final Set<Tensor> multiplied = new HashSet<>();

    private ScoreFusion(Map<Tensor, Generic> products) {
        this.products = products;
        products.keySet().forEach(product -> sources.put(product, product));
    }

    public static Program run(Program program) {
        return BlockIndex.transform(program, ScoreFusion::fuse);
    }

    /** Assumes the best of all candidates, and drops those that fail until none does. */
    private static Block fuse(Block block) {
        Map<Tensor, Generic> candidates = block.ops().stream()
                .flatMap(op -> Kernel.loneStage(op).stream())
                .filter(ScoreFusion::makesScores)
                .collect(toMap(Generic::result, stage -> stage, (first, _) -> first, HashMap::new));
        while (!candidates.isEmpty()) {
            ScoreFusion pass = new ScoreFusion(candidates);
            List<Op> ops = Each.map(block.ops(), pass::visit);
            block.yields().forEach(result -> pass.refused.addAll(pass.sources.get(result)));
            if (!candidates.keySet().removeIf(pass::fails)) {
                return new Block(ops, block.yields());
            }
        }
        return block;
    }

    /** Without both kinds of reader it is no attention, but perhaps a wide layer, which is better stored. */
    private boolean fails(Tensor product) {
        return refused.contains(product) || !reduced.contains(product) || !multiplied.contains(product);
    }

    private static boolean makesScores(Generic stage) {
        if (!stage.isMatrixProduct()
                || !(stage.start() instanceof Generic.Filled)
                || !stage.indexReads().isEmpty()) {
            return false;
        }
        Access a = stage.reads().getFirst();
        Access b = stage.reads().getLast();
        Dim depth = ScoreKernel.count(stage, loop -> loop >= stage.parallel());
        Dim rows = ScoreKernel.count(stage, loop -> loop < stage.parallel() && !b.uses(loop));
        Dim columns = ScoreKernel.count(stage, loop -> loop < stage.parallel() && !a.uses(loop));
        if (!ScoreKernel.isNarrow(depth)) {
            return false;
        } else if (!rows.isStatic() || !columns.isStatic()) {
            return rows.equals(columns);
        }
        long shorter = Math.min(rows.value(), columns.value());
        return shorter >= Math.max(MIN_SIDE, 2 * depth.value())
                && Math.max(rows.value(), columns.value()) <= MAX_ASPECT * shorter;
    }

    private Op visit(Op op) {
        Set<Tensor> used = op.inputs().stream()
                .flatMap(input -> sources.get(input).stream())
                .collect(toSet());
        if (used.isEmpty()) {
            return op;
        }
        Generic stage = Kernel.loneStage(op).filter(this::readsScoresPlainly).orElse(null);
        if (stage != null && stage.start() instanceof Generic.Unwritten) {
            derived.put(stage.result(), inline(stage));
            sources.putAll(stage.result(), used);
            return op;
        }
        Optional<Op> fused = Optional.ofNullable(stage)
                .flatMap(reader -> new ScoreKernel(products, sources::containsKey, this::inline).around(reader));
        (fused.isEmpty() ? refused : requireNonNull(stage).isMatrixProduct() ? multiplied : reduced).addAll(used);
        return fused.orElse(op);
    }

    private boolean readsScoresPlainly(Generic stage) {
        return stage.destination().isEmpty()
                && !products.containsKey(stage.result())
                && !Each.any(stage.indexReads(), read -> sources.containsKey(read.tensor()))
                && !Each.any(stage.reads(), read -> sources.containsKey(read.tensor()) && !read.isAffine())
                && stage.reads().stream()
                                .map(read -> derived.get(read.tensor()))
                                .mapToInt(source -> source == null
                                        ? 0
                                        : source.payload().nodes().size())
                                .sum()
                        <= ScoreKernel.MAX_NODES;
    }

    private Generic inline(Generic stage) {
        Fused fused = new Fused(stage);
        for (Tensor input : stage.inputs()) {
            Generic source = derived.get(input);
            if (source != null) {
                fused = fused.absorbing(new Fused(source));
            }
        }
        return fused.build();
    }
}
