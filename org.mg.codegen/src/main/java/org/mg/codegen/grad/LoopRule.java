package org.mg.codegen.grad;

import static org.mg.dsl.util.Each.concat;
import static org.mg.dsl.util.Each.positions;
import static org.mg.dsl.util.Each.select;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * Differentiates a loop with two more. The first runs it again, and writes each iteration's carried values to tapes.
 * The second goes through the iterations backwards, recomputing each from the tapes. Tapes that it never reads are
 * dead code.
 */
final class LoopRule {
    private final Backward outer;
    private final Builder out;
    private final Op op;
    private final OpKind.Loop loop;

    // The backward loop carries the adjoints of these carried tensors, and then those of these captured ones.
    private final List<Integer> flowing;
    private final List<Tensor> captured;

    LoopRule(Backward outer, Op op, OpKind.Loop loop) {
        this.outer = outer;
        this.out = outer.out();
        this.op = op;
        this.loop = loop;
        this.flowing = positions(loop.carried(), outer::isActive);
        this.captured = loop.captured().stream().filter(outer::isActive).toList();
    }

    void pullBack() {
        Dim trips = out.size(SizeOperator.MAX, loop.count(), Dim.ZERO);
        List<Tensor> tapes = record(trips);
        List<Adjoint> initial = Each.map(concat(select(op.results(), flowing), captured), outer::adjoint);
        List<Adjoint> last = reverse(trips, tapes, initial, Each.map(initial, Adjoint::isCertain));
        outer.set(captured, last.subList(flowing.size(), last.size()));
        outer.add(select(op.operands(), flowing), last);
    }

    private List<Tensor> record(Dim trips) {
        int count = loop.carried().size();
        List<Tensor> empty = Each.map(
                loop.carried(),
                carried -> out.add(new OpKind.Empty(), Shape.of(trips).concat(carried.shape())));
        Replay replay = new Replay(out);
        Symbol counter = replay.rename(loop.counter());
        List<Tensor> last = out.loop(counter, trips, concat(op.operands(), empty), carried -> {
            List<Tensor> written = IntStream.range(0, count)
                    .mapToObj(i -> out.putRow(carried.get(count + i), Dim.of(counter), carried.get(i)))
                    .toList();
            return concat(replay.loopBody(loop, carried.subList(0, count)), written);
        });
        return last.subList(count, 2 * count);
    }

    /** Adds the backward loop. It assumes that certain adjoints stay so, and starts over without any that do not. */
    private List<Adjoint> reverse(Dim trips, List<Tensor> tapes, List<Adjoint> initial, List<Boolean> certain) {
        Symbol counter = loop.counter().twin();
        Dim iteration = trips.minus(Dim.ONE).minus(Dim.of(counter));
        List<Adjoint> next = new ArrayList<>();
        Block attempt = out.block(() -> out.loop(counter, trips, Adjoint.flatten(out, initial, certain), carried -> {
            next.addAll(reverseIteration(iteration, tapes, Adjoint.unflatten(carried, certain)));
            return Adjoint.flatten(out, next, certain);
        }));
        List<Boolean> confirmed = IntStream.range(0, next.size())
                .mapToObj(i -> certain.get(i) && next.get(i).isCertain())
                .toList();
        if (!confirmed.equals(certain)) {
            return reverse(trips, tapes, initial, confirmed);
        }
        attempt.ops().forEach(out::add);
        List<Adjoint> last = Adjoint.unflatten(attempt.yields(), certain);
        return IntStream.range(0, last.size())
                .mapToObj(i -> next.get(i).isCertain() && trips.lowerBound() > 0
                        ? Adjoint.certain(last.get(i).value())
                        : last.get(i))
                .toList();
    }

    /** From the adjoints after an iteration to those before it. */
    private List<Adjoint> reverseIteration(Dim iteration, List<Tensor> tapes, List<Adjoint> after) {
        List<Tensor> state = Each.map(tapes, tape -> out.row(tape, iteration));
        long oldest = Tensor.nextSerial();
        Replay replay = new Replay(out);
        replay.bind(loop.counter(), iteration);
        List<Tensor> next = select(replay.loopBody(loop, state), flowing);
        List<Tensor> inputs = concat(select(state, flowing), captured);

        Backward inner = new Backward(outer.gradients(), out, next, inputs, oldest);
        inner.set(captured, after.subList(flowing.size(), after.size()));
        inner.add(next, after);
        inner.run();
        return Each.map(inputs, inner::adjoint);
    }
}
