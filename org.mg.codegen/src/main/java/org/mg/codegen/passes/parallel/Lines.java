package org.mg.codegen.passes.parallel;

import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.FLOOR;
import static org.mg.dsl.program.ScalarFunction.LOG;
import static org.mg.dsl.program.ScalarFunction.MAXIMUM;
import static org.mg.dsl.program.ScalarFunction.MUL;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Index arithmetic along the last axis of tensors of one rank. Indices are whole numbers in tensors, with 1s for the other axes. */
record Lines(Builder out, int rank, Dim length) {
    static Lines of(Builder out, Tensor tensor) {
        return new Lines(out, tensor.rank(), tensor.dim(tensor.rank() - 1));
    }

    int axis() {
        return rank - 1;
    }

    Tensor positions() {
        return out.iota(axis(), new Shape(Collections.nCopies(rank, Dim.ONE)).with(axis(), length));
    }

    Tensor gather(Tensor table, Tensor indices) {
        return out.add(new OpKind.Gather(axis()), table.shape().with(axis(), indices.dim(axis())), table, indices);
    }

    /** Rounded down to a multiple of a power of two. */
    Tensor floored(Tensor value, Tensor unit) {
        return out.apply(MUL, out.apply(FLOOR, out.apply(DIV, value, unit)), unit);
    }

    /** How often 1 must be doubled to reach the length. */
    Dim levels() {
        if (length.isStatic()) {
            return Dim.of(LongMath.log2(Math.max(1, length.value()), RoundingMode.CEILING));
        }
        // An odd number's logarithm is far enough from a whole one for any rounding.
        Tensor odd = out.apply(MAXIMUM, out.fromSize(length.plus(length).minus(Dim.ONE)), out.number(1));
        return out.readSize(out.apply(FLOOR, out.apply(DIV, out.apply(LOG, odd), out.number(Math.log(2)))));
    }

    /** A loop whose body also gets 1, 2, 4 and so on, with rank 0. */
    List<Tensor> doubling(Dim count, List<Tensor> start, BiFunction<Tensor, List<Tensor>, List<Tensor>> body) {
        return scaling(count, out.number(1), 2, start, (_, power, carried) -> body.apply(power, carried));
    }

    interface Body {
        List<Tensor> next(Dim counter, Tensor power, List<Tensor> carried);
    }

    /** A loop whose body also gets a number that each iteration multiplies by the factor. */
    List<Tensor> scaling(Dim count, Tensor first, double factor, List<Tensor> start, Body body) {
        Symbol counter = Symbol.unknownDimension(out.span());
        List<Tensor> last = out.loop(
                counter,
                count,
                Optional.empty(),
                Each.concat(start, List.of(first)),
                carried -> Each.concat(
                        body.next(Dim.of(counter), carried.getLast(), carried.subList(0, start.size())),
                        List.of(out.apply(MUL, carried.getLast(), out.number(factor)))));
        return last.subList(0, start.size());
    }
}
