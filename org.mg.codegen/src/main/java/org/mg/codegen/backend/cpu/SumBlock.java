package org.mg.codegen.backend.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * A block of a sum's terms. Added one by one, n terms lose up to n roundings, so a long sum is cut into blocks. Each is
 * summed plainly, and then joins the total by compensated summation: what that addition rounds off starts the next
 * block. The error is then that of one block, however long the sum is.
 *
 * @param box the nest's points, with the reduction loops cut to this block
 */
record SumBlock(Code code, List<Range> box, Val isFirst, Val isLast) {
    /** The most terms that one accumulator takes in a block. In f32 it is what NumPy's pairwise sums take. */
    private static long terms(Code code) {
        return code.element() == ElementType.F32 ? 16 : 128;
    }

    /** Whether the nest is a sum that may be reordered, and may have more than one block. */
    static boolean isNeeded(Code code, Nest nest, VectorPlan plan, int accumulators) {
        double terms = nest.extents().stream()
                .skip(nest.parallel())
                .mapToDouble(Size::most)
                .reduce(1, (a, b) -> a * b);
        return plan.mayReorder() && nest.sums() && terms > terms(code) * accumulators;
    }

    /** Loops over the blocks of a sum that so many accumulators share. */
    static void forEach(Code code, Nest nest, List<Range> box, int accumulators, Consumer<SumBlock> body) {
        List<Val> lengths = new ArrayList<>();
        Val room = Val.of(terms(code) * accumulators);
        for (int loop = nest.depth() - 1; loop >= nest.parallel(); loop--) {
            lengths.addFirst(room);
            Val terms = code.max(
                    Val.of(1), code.sub(box.get(loop).to(), box.get(loop).from()));
            room = loop == nest.parallel()
                    ? room
                    : code.max(Val.of(1), code.min(Val.of(terms(code)), code.div(room, terms)));
        }
        new SumBlock(code, box, Val.of(true), Val.of(true)).cut(lengths, body);
    }

    /** Cuts the last so many loops to these lengths. */
    private void cut(List<Val> lengths, Consumer<SumBlock> body) {
        if (lengths.isEmpty()) {
            body.accept(this);
            return;
        }
        int loop = box.size() - lengths.size();
        Range whole = box.get(loop);
        code.loop(whole.from(), whole.to(), lengths.getFirst(), from -> {
            Val to = code.min(code.add(from, lengths.getFirst()), whole.to());
            new SumBlock(
                            code,
                            Each.with(box, loop, new Range(from, to)),
                            code.and(isFirst, code.eq(from, whole.from())),
                            code.and(isLast, code.eq(to, whole.to())))
                    .cut(lengths.subList(1, lengths.size()), body);
        });
    }

    /** Emits code that a sum of a single block skips. */
    void unlessAlone(Runnable emit) {
        code.when(code.not(code.and(isFirst, isLast)), emit);
    }

    /**
     * Adds the block's sum to the total of the earlier ones, at this address.
     *
     * @return what the next block starts from, or after the last block the whole sum
     */
    Val join(Val sum, Val address) {
        Val before = code.select(isFirst, code.real(0), code.load(sum.type(), address));
        Val total = code.add(before, sum);
        code.store(total, address);
        // Knuth's two-sum. It gives NaN for an infinite total, which has no error.
        Val added = code.sub(total, before);
        Val error = code.add(code.sub(before, code.sub(total, added)), code.sub(sum, added));
        return code.select(isLast, total, code.select(code.isNan(error), code.real(0), error));
    }
}
