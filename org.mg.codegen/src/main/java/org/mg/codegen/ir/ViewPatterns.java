package org.mg.codegen.ir;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Recognises the special cases of {@link OpKind.View}. */
public final class ViewPatterns {
    private ViewPatterns() {}

    /** If the op only reorders axes: for each axis of its operand, the axis of the result that it becomes. */
    public static Optional<List<Integer>> permutation(Op op) {
        if (!(op.kind() instanceof OpKind.View(List<Index.Affine> indices))
                || indices.size() != op.result().rank()) {
            return Optional.empty();
        }
        List<Integer> loops = indices.stream()
                .flatMap(index -> index.loneLoop().stream().boxed())
                .toList();
        boolean whole = loops.size() == indices.size()
                && indices.stream().allMatch(index -> index.offset().is(0))
                && Set.copyOf(loops).size() == loops.size()
                && op.result().shape().select(loops).equals(op.operand(0).shape());
        return whole ? Optional.of(loops) : Optional.empty();
    }
}
