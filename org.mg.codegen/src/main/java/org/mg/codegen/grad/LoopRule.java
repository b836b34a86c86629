package org.mg.codegen.grad;

import static org.mg.codegen.grad.CallRule.concat;
import static org.mg.codegen.grad.CallRule.positions;
import static org.mg.codegen.grad.CallRule.select;

import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;

/**
 * Differentiates a loop with two more. The first runs it again, and writes each iteration's carried values to tapes.
 * The second goes through the iterations backwards, recomputing each from the tapes. Tapes that it never reads are
 * dead code.
 */
record LoopRule(Backward outer, Op op, OpKind.Loop loop) {
    void pullBack() {
        Builder out = outer.out();
        Dim trips = out.size(SizeOperator.MAX, loop.count(), Dim.ZERO);
        List<Tensor> tapes = record(trips);
        List<Integer> flowing = positions(loop.carried(), outer::isActive);
        List<Tensor> captured = loop.captured().stream().filter(outer::isActive).toList();
        List<Tensor> initial = concat(select(op.results(), flowing), captured).stream()
                .map(outer::adjointOrZeros)
                .toList();

        Symbol counter = loop.counter().twin();
        Dim iteration = trips.minus(Dim.ONE).minus(Dim.of(counter));
        List<Tensor> adjoints = out.loop(
                counter, trips, initial, carried -> reverseIteration(iteration, tapes, flowing, captured, carried));

        for (int i = 0; i < captured.size(); i++) {
            outer.set(captured.get(i), adjoints.get(flowing.size() + i));
        }
        for (int i = 0; i < flowing.size(); i++) {
            Tensor adjoint = adjoints.get(i);
            outer.add(op.operand(flowing.get(i)), () -> adjoint);
        }
    }

    private List<Tensor> record(Dim trips) {
        Builder out = outer.out();
        int count = loop.carried().size();
        List<Tensor> empty = loop.carried().stream()
                .map(carried -> out.add(new OpKind.Empty(), Shape.of(trips).concat(carried.shape())))
                .toList();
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

    /** From the adjoints after an iteration to those before it: the flowing carried tensors', then the captured ones'. */
    private List<Tensor> reverseIteration(
            Dim iteration, List<Tensor> tapes, List<Integer> flowing, List<Tensor> captured, List<Tensor> adjoints) {
        Builder out = outer.out();
        List<Tensor> state =
                tapes.stream().map(tape -> out.row(tape, iteration)).toList();
        long oldest = new Tensor(Shape.SCALAR).serial();
        Replay replay = new Replay(out);
        replay.bind(loop.counter(), iteration);
        List<Tensor> next = select(replay.loopBody(loop, state), flowing);
        List<Tensor> inputs = concat(select(state, flowing), captured);

        Backward inner = new Backward(outer.gradients(), out, next, inputs, oldest);
        for (int i = 0; i < captured.size(); i++) {
            inner.set(captured.get(i), adjoints.get(flowing.size() + i));
        }
        for (int i = 0; i < next.size(); i++) {
            Tensor adjoint = adjoints.get(i);
            inner.add(next.get(i), () -> adjoint);
        }
        inner.run();
        return inputs.stream().map(inner::adjointOrZeros).toList();
    }
}
