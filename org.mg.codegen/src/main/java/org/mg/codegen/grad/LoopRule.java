package org.mg.codegen.grad;

import static org.mg.dsl.util.Each.concat;
import static org.mg.dsl.util.Each.positions;
import static org.mg.dsl.util.Each.select;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/**
 * Differentiates a loop with two more. The first runs it again and writes {@link Tapes}, and later often takes its place. The second goes through the
 * iterations backwards: it gets an iteration's carried values back, recomputes the rest, and differentiates that.
 *
 * <pre>
 * for i in 0 .. n-1:  h = f(h, w)     =&gt;   for i in 0 .. n-1:  tape[i] = h;  h = f(h, w)
 *                                          for i in n-1 .. 0:  dw += df/dw(tape[i], w) * dh;  dh = df/dh(tape[i], w) * dh
 * </pre>
 *
 * A tensor of which an iteration changes only a part has a {@link Journal} instead of a whole tape. Tapes that the second
 * loop never reads are dead code.
 */
final class LoopRule {
    private final Backward outer;
    private final Builder out;
    private final Op op;
    private final OpKind.Loop loop;

    /** Where in its block the ops that this adds begin. */
    private final int start;

    // The backward loop carries the adjoints of these carried tensors, then those of these captured ones, and then the
    // tensors that have journals.
    private final List<Integer> flowing;
    private final List<Tensor> captured;
    private final List<Integer> journaled = new ArrayList<>();

    private final List<Journal> journals = new ArrayList<>();

    /** The carried tensors that are taped whole. */
    private final List<Integer> taped = new ArrayList<>();

    LoopRule(Backward outer, Op op, OpKind.Loop loop) {
        this.outer = outer;
        this.out = outer.out();
        this.op = op;
        this.loop = loop;
        this.start = out.blockLength();
        this.flowing = positions(loop.carried(), outer::isActive);
        this.captured = op.captured().stream().filter(outer::isActive).toList();
        JournalFinder finder = new JournalFinder(out);
        for (int carry = 0; carry < loop.carried().size(); carry++) {
            Optional<Journal> journal = finder.find(loop, carry);
            journal.ifPresent(journals::add);
            (journal.isPresent() ? journaled : taped).add(carry);
        }
    }

    void pullBack() {
        Dim trips = out.size(SizeOperator.MAX, loop.count(), Dim.ZERO);
        Tapes.Recording recording = record(trips);
        List<Tensor> adjoints = Each.map(concat(select(op.results(), flowing), captured), outer::adjoint);
        List<Tensor> last = Tapes.rewind(
                out,
                loop.counter(),
                trips,
                loop.counting(),
                concat(adjoints, select(recording.results(), journaled)),
                (iteration, after) ->
                        reverseIteration(iteration, Tapes.rows(out, recording.tapes(), iteration), after));
        outer.set(captured, last.subList(flowing.size(), adjoints.size()));
        outer.add(select(op.operands(), flowing), last);
    }

    /** The tapes are those of the whole tensors, and then those of the journals' entries. */
    private Tapes.Recording record(Dim trips) {
        List<Shape> rows = new ArrayList<>(Each.map(select(loop.carried(), taped), Tensor::shape));
        journals.forEach(journal -> rows.addAll(journal.entries()));
        boolean replacesOriginal = op.kind() instanceof OpKind.Loop && !op.isObservable();
        Recorder recorder = new Recorder(outer.gradients(), out, replacesOriginal);
        Tapes.Recording recording = Tapes.record(
                out,
                recorder.rename(loop.counter()),
                trips,
                loop.counting().filter(_ -> replacesOriginal),
                op.operands(),
                rows,
                carried -> {
                    Tapes.Iteration iteration = recorder.iteration(loop, carried, journals);
                    return new Tapes.Iteration(iteration.next(), concat(select(carried, taped), iteration.rows()));
                });
        if (replacesOriginal) {
            outer.gradients()
                    .recordings()
                    .add(
                            recording.results().getFirst(),
                            out.blockLength() - start - 1,
                            op.results().getFirst());
        }
        return recording;
    }

    /** From what the backward loop carries after an iteration to what it carries before it. */
    private List<Tensor> reverseIteration(Dim iteration, List<Tensor> rows, List<Tensor> after) {
        int adjoints = flowing.size() + captured.size();
        Iterator<Tensor> saved = rows.listIterator(taped.size());
        List<List<Tensor>> entries = Each.map(journals, journal -> Each.map(journal.entries(), _ -> saved.next()));
        BiFunction<Integer, Tensor, Tensor> undo =
                (i, changed) -> journals.get(i).undo(out, changed, entries.get(i), Map.of(loop.counter(), iteration));
        List<Tensor> state = new ArrayList<>(loop.carried());
        IntStream.range(0, taped.size()).forEach(i -> state.set(taped.get(i), rows.get(i)));
        IntStream.range(0, journals.size())
                .forEach(i -> state.set(journaled.get(i), undo.apply(i, after.get(adjoints + i))));

        int oldest = out.count();
        Replay replay = new Replay(outer.gradients(), out);
        replay.bind(loop.counter(), iteration);
        List<Tensor> next = replay.body(loop.region(), state);
        List<Tensor> inputs = concat(select(state, flowing), captured);
        Backward inner = new Backward(outer.gradients(), out, select(next, flowing), inputs, oldest);
        inner.set(captured, after.subList(flowing.size(), adjoints));
        inner.add(select(next, flowing), after);
        inner.run();

        // Where the replay has to redo the changes, undoing them once more lets it work in place, and not on a copy.
        List<Tensor> before = IntStream.range(0, journals.size())
                .mapToObj(i -> journals.get(i).isReadAfterChange()
                        ? undo.apply(i, next.get(journaled.get(i)))
                        : state.get(journaled.get(i)))
                .toList();
        return concat(Each.map(inputs, inner::adjoint), before);
    }
}
