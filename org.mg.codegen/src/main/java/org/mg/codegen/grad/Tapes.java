package org.mg.codegen.grad;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Counting;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** A tape is a tensor with a row for each iteration of a loop. One loop writes it, and another reads it backwards. */
final class Tapes {
    /** What an iteration gives: the carried tensors' next values, and a row for each tape. */
    record Iteration(List<Tensor> next, List<Tensor> rows) {}

    record Recording(List<Tensor> results, List<Tensor> tapes) {}

    private Tapes() {}

    /** Adds a loop that also fills tapes, whose rows have these shapes. */
    static Recording record(
            Builder out,
            Symbol counter,
            Dim trips,
            Optional<Counting> counting,
            List<Tensor> initial,
            List<Shape> rows,
            Function<List<Tensor>, Iteration> body) {
        int count = initial.size();
        List<Tensor> empty = Each.map(
                rows, row -> out.add(new OpKind.Empty(), Shape.of(trips).concat(row)));
        List<Tensor> last = out.loop(counter, trips, counting, Each.concat(initial, empty), carried -> {
            Iteration iteration = body.apply(carried.subList(0, count));
            List<Tensor> written = IntStream.range(0, rows.size())
                    .mapToObj(i -> out.putRow(
                            carried.get(count + i), Dim.of(counter), out.respell(iteration.rows.get(i), rows.get(i))))
                    .toList();
            return Each.concat(iteration.next, written);
        });
        return new Recording(last.subList(0, count), last.subList(count, last.size()));
    }

    /** Adds a loop whose body gets the iterations from the last to the first. */
    static List<Tensor> rewind(
            Builder out,
            Symbol like,
            Dim trips,
            Optional<Counting> counting,
            List<Tensor> initial,
            BiFunction<Dim, List<Tensor>, List<Tensor>> body) {
        Symbol counter = like.twin();
        Dim iteration = trips.minus(Dim.ONE).minus(Dim.of(counter));
        return out.loop(
                counter,
                trips,
                counting.map(forwards -> forwards.reversed(trips)),
                initial,
                carried -> body.apply(iteration, carried));
    }

    static List<Tensor> rows(Builder out, List<Tensor> tapes, Dim iteration) {
        return Each.map(tapes, tape -> out.row(tape, iteration));
    }
}
