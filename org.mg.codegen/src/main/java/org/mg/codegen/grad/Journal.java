package org.mg.codegen.grad;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * The changes that one iteration of a loop makes to a carried tensor, where they only overwrite parts of it. The backward
 * pass needs the tensor as it was in each iteration. It gets that by undoing the changes, so only the overwritten parts
 * are saved, and not the whole tensor.
 *
 * <pre>
 * forward    for i in 0 .. n-1:  saved[i] = a[i];  a = put(a, i, v)
 * backward   for i in n-1 .. 0:  a = put(a, i, saved[i])
 * </pre>
 *
 * Its sizes are spelled in the symbols from outside the loop, and in the counters of the loops around a change.
 *
 * @param isReadAfterChange whether the iteration also reads the tensor once it has changed it
 */
record Journal(List<Change> changes, boolean isReadAfterChange) {
    sealed interface Change {
        Op op();

        /** The shapes of what must be saved to undo it. */
        List<Shape> entries();
    }

    /**
     * An update. Its entries are the part that it overwrites, and then the offsets that the iteration works out itself.
     *
     * @param computedAxes the axes of those offsets
     */
    record Overwrite(Op op, List<Index.Affine> indices, Shape part, List<Integer> computedAxes) implements Change {
        @Override
        public List<Shape> entries() {
            return Each.concat(List.of(part), Each.map(computedAxes, _ -> Shape.SCALAR));
        }
    }

    record InCall(Op op, Journal body) implements Change {
        @Override
        public List<Shape> entries() {
            return body.entries();
        }
    }

    /** Its entries are tapes, with a row for each iteration of the inner loop. */
    record InLoop(Op op, Symbol counter, Dim trips, Journal body) implements Change {
        @Override
        public List<Shape> entries() {
            return Each.map(body.entries(), Shape.of(trips)::concat);
        }
    }

    /** Its entries are the condition, and then those of each branch. */
    record InBranch(Op op, List<Journal> arms) implements Change {
        @Override
        public List<Shape> entries() {
            List<Shape> both =
                    Each.concat(arms.getFirst().entries(), arms.getLast().entries());
            return both.isEmpty() ? both : Each.concat(List.of(Shape.SCALAR), both);
        }
    }

    List<Shape> entries() {
        return changes.stream().flatMap(change -> change.entries().stream()).toList();
    }

    /**
     * The tensor as it was before the changes.
     *
     * @param counters the value of each loop's counter
     */
    Tensor undo(Builder out, Tensor changed, List<Tensor> entries, Map<Symbol, Dim> counters) {
        Tensor tensor = changed;
        int end = entries.size();
        for (Change change : changes.reversed()) {
            List<Tensor> own = entries.subList(end - change.entries().size(), end);
            end -= own.size();
            tensor = switch (change) {
                case Overwrite overwrite -> undo(out, overwrite, tensor, own, counters);
                case InCall call -> call.body.undo(out, tensor, own, counters);
                case InBranch branch -> undo(out, branch, tensor, own, counters);
                case InLoop loop -> undo(out, loop, tensor, own, counters);
            };
        }
        return tensor;
    }

    private static Tensor undo(
            Builder out, Overwrite overwrite, Tensor changed, List<Tensor> entries, Map<Symbol, Dim> counters) {
        Iterator<Tensor> offsets = entries.listIterator(1);
        List<Index.Affine> indices = new ArrayList<>();
        for (Index.Affine index : overwrite.indices) {
            Dim offset = overwrite.computedAxes.contains(indices.size())
                    ? out.readSize(offsets.next())
                    : index.offset().substitute(counters);
            indices.add(index.withOffset(offset));
        }
        return out.update(changed, List.copyOf(indices), entries.getFirst(), false);
    }

    private static Tensor undo(
            Builder out, InLoop loop, Tensor changed, List<Tensor> tapes, Map<Symbol, Dim> counters) {
        return Tapes.rewind(out, loop.counter, loop.trips, Optional.empty(), List.of(changed), (iteration, after) -> {
                    Map<Symbol, Dim> inside = new HashMap<>(counters);
                    inside.put(loop.counter, iteration);
                    return List.of(loop.body.undo(out, after.getFirst(), Tapes.rows(out, tapes, iteration), inside));
                })
                .getFirst();
    }

    private static Tensor undo(
            Builder out, InBranch branch, Tensor changed, List<Tensor> entries, Map<Symbol, Dim> counters) {
        int middle = 1 + branch.arms.getFirst().entries().size();
        return out.branch(
                        out.holds(entries.getFirst()),
                        () -> List.of(branch.arms.getFirst().undo(out, changed, entries.subList(1, middle), counters)),
                        () -> List.of(branch.arms
                                .getLast()
                                .undo(out, changed, entries.subList(middle, entries.size()), counters)))
                .getFirst();
    }
}
