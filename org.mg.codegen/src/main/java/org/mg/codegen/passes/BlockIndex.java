package org.mg.codegen.passes;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;

/** Which op of a block makes each tensor, and how many read it. */
final class BlockIndex {
    private final Map<Tensor, Op> producers = new HashMap<>();
    private final Map<Tensor, Integer> readers = new HashMap<>();

    BlockIndex(Block block) {
        block.ops().forEach(this::define);
        block.ops().forEach(op -> op.inputs().forEach(input -> readers.merge(input, 1, Integer::sum)));
        block.yields().forEach(result -> readers.merge(result, 1, Integer::sum));
    }

    /** Transforms each block of each function, and drops the ops that that leaves unused. */
    static Program transform(Program program, UnaryOperator<Block> change) {
        return program.map(function -> {
            boolean[] changed = {false};
            Block body = transform(function.body(), block -> {
                Block result = change.apply(block);
                changed[0] |= !result.ops().equals(block.ops());
                return result;
            });
            return changed[0] ? DeadCode.remove(function.with(body)) : function;
        });
    }

    private static Block transform(Block block, UnaryOperator<Block> change) {
        return change.apply(block).mapBodies(inner -> transform(inner, change));
    }

    /** For an op that takes the place of the one that made its results. */
    void define(Op op) {
        op.results().forEach(result -> producers.put(result, op));
    }

    Optional<Op> producer(Tensor tensor) {
        return Optional.ofNullable(producers.get(tensor));
    }

    /** The op for these lone stages of the block, as one kernel. It gives only the results that are read outside it. */
    Op kernel(List<Generic> stages, int shared) {
        if (stages.size() == 1) {
            return Kernel.of(stages.getFirst());
        }
        Multiset<Tensor> read = HashMultiset.create();
        stages.forEach(stage -> read.addAll(stage.inputs()));
        return Kernel.of(stages, shared, result -> readers.getOrDefault(result, 0) > read.count(result));
    }

    boolean isReadOnce(Tensor tensor) {
        return readers.getOrDefault(tensor, 0) == 1;
    }

    /** The producer, if nothing but one reader needs it. */
    Optional<Op> soleSource(Tensor tensor) {
        return producer(tensor).filter(_ -> isReadOnce(tensor));
    }
}
