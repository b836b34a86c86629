package org.mg.codegen.passes.repeats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Each;

/**
 * Cuts a block into sequences of ops, where the fewest tensors are live. That depends on the ops and not on their
 * position, so repeated code is cut alike each time. It is also where a cut prevents the least fusion.
 */
final class Cuts {
    private static final int MIN_STRETCH = 32;
    private static final int MIN_BEFORE_CUT = 128;
    private static final int MAX_STRETCH = 1024;
    /** Larger tensors take longer to compute than to compile, and a call would keep them alive or copy them. */
    private static final double MAX_ELEMENTS = 1 << 17;

    /** Of positions in the block; {@code to} is exclusive. */
    record Range(int from, int to) {}

    private final List<Op> ops;
    private final BlockLiterals literals;
    private final Map<Tensor, Integer> lastUse;
    /** Before each op, give or take a constant. */
    private final int[] alive;

    Cuts(Block block, BlockLiterals literals) {
        this.ops = block.ops();
        this.literals = literals;
        this.lastUse = HashMap.newHashMap(ops.size());
        this.alive = new int[ops.size() + 1];
        block.yields().forEach(result -> lastUse.put(result, ops.size()));
        for (int position = ops.size() - 1; position >= 0; position--) {
            Op op = ops.get(position);
            int count = alive[position + 1];
            for (Tensor result : op.results()) {
                count -= !BlockLiterals.isLiteral(op) && lastUse.containsKey(result) ? 1 : 0;
            }
            for (Tensor input : op.inputs()) {
                count += lastUse.putIfAbsent(input, position) == null && !literals.contains(input) ? 1 : 0;
            }
            alive[position] = count;
        }
    }

    boolean outlives(Tensor tensor, Range range) {
        return lastUse.getOrDefault(tensor, -1) >= range.to;
    }

    List<Range> ranges() {
        List<Range> ranges = new ArrayList<>();
        int from = 0;
        for (int position = 0; position <= ops.size(); position++) {
            if (position - from > MAX_STRETCH) {
                int cut = narrowest(from + MIN_BEFORE_CUT, position);
                ranges.add(new Range(from, cut));
                from = cut;
            }
            if (position == ops.size() || !mayMove(ops.get(position))) {
                if (position - from >= MIN_STRETCH) {
                    ranges.add(new Range(from, position));
                }
                from = position + 1;
            }
        }
        return ranges;
    }

    private int narrowest(int from, int to) {
        int best = from;
        for (int position = from; position < to; position++) {
            best = alive[position] <= alive[best] ? position : best;
        }
        return best;
    }

    /** An effect stays, since its message names its own line. */
    private boolean mayMove(Op op) {
        return BlockLiterals.isLiteral(op)
                || (!op.hasEffect()
                        && hasStaticSizes(op.kind())
                        && !Each.any(op.results(), tensor -> !isSmall(tensor))
                        && !Each.any(op.operands(), tensor -> !isSmall(tensor) && !literals.contains(tensor)));
    }

    private static boolean hasStaticSizes(OpKind kind) {
        return !(kind instanceof OpKind.Control || kind instanceof Kernel)
                && !Each.any(kind.mentions(), size -> !size.isStatic());
    }

    private static boolean isSmall(Tensor tensor) {
        return tensor.shape().isStatic() && tensor.shape().staticCount() <= MAX_ELEMENTS;
    }
}
