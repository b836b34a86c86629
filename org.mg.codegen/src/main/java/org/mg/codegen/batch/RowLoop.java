package org.mg.codegen.batch;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Counting;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** A loop that writes stacks of {@code count} rows, one row of each in an iteration. */
record RowLoop(Builder out, Dim count) {
    List<Tensor> empty(List<Shape> rows) {
        return Each.map(rows, row -> out.add(new OpKind.Empty(), Shape.of(count).concat(row)));
    }

    List<Tensor> put(List<Tensor> stacks, Dim index, List<Tensor> rows) {
        return Streams.zip(
                        stacks.stream(),
                        rows.stream(),
                        (stack, row) -> out.putRow(
                                stack, index, out.respell(row, stack.shape().drop(1))))
                .toList();
    }

    /** Writes the rows from {@code first} on, with what the body gives for each index. */
    List<Tensor> fill(List<Tensor> stacks, long first, Optional<Counting> counting, Function<Dim, List<Tensor>> body) {
        Symbol counter = Symbol.unknownDimension(out.span());
        Dim index = Dim.of(counter).plus(Dim.of(first));
        return out.loop(
                counter,
                count.minus(Dim.of(first)),
                counting,
                stacks,
                carried -> put(carried, index, body.apply(index)));
    }
}
