package org.mg.codegen.passes.parallel;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MAXIMUM;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import com.google.common.collect.Streams;
import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/**
 * Batcher's sorting network, in the form whose comparisons all put the lesser element first. So a comparison with a place
 * past the end is simply left out, and any length will do. Equal keys compare by their first position, which makes it stable.
 */
record BitonicSort(Builder out, Lines lines) {
    /** The sorted keys, and where each came from. */
    List<Tensor> of(Tensor keys) {
        List<Tensor> start = List.of(keys, out.iota(lines.axis(), keys.shape()));
        return lines.scaling(
                lines.levels(),
                out.number(2),
                2,
                start,
                (level, run, outer) -> lines.scaling(
                        level.plus(Dim.ONE),
                        run,
                        0.5,
                        outer,
                        (_, block, inner) -> exchanged(inner, partners(run, block))));
    }

    /** The first step of merging a run pairs its two halves back to front. Later ones pair the halves of ever smaller blocks. */
    private Tensor partners(Tensor run, Tensor block) {
        Tensor own = lines.positions();
        Tensor offset = out.apply(SUB, own, lines.floored(own, block));
        Tensor half = out.apply(MUL, block, out.number(0.5));
        Tensor mirrored = out.apply(SUB, out.apply(SUB, block, out.number(1)), out.apply(ADD, offset, offset));
        Tensor across = out.apply(WHERE, out.apply(LT, offset, half), half, out.apply(NEG, half));
        Tensor partner = out.apply(ADD, own, out.apply(WHERE, out.apply(EQ, block, run), mirrored, across));
        return out.apply(WHERE, out.apply(LT, partner, out.fromSize(lines.length())), partner, own);
    }

    private List<Tensor> exchanged(List<Tensor> own, Tensor partners) {
        List<Tensor> other = Each.map(own, tensor -> lines.gather(tensor, partners));
        Tensor comesFirst = out.apply(
                WHERE,
                precedes(own.getFirst(), other.getFirst()),
                out.number(0),
                out.apply(
                        MAXIMUM,
                        precedes(other.getFirst(), own.getFirst()),
                        out.apply(LT, other.getLast(), own.getLast())));
        Tensor swaps = out.apply(EQ, comesFirst, out.apply(LT, lines.positions(), partners));
        return Streams.zip(other.stream(), own.stream(), (theirs, mine) -> out.apply(WHERE, swaps, theirs, mine))
                .toList();
    }

    /** With NaN after everything else. */
    private Tensor precedes(Tensor a, Tensor b) {
        return out.apply(WHERE, out.apply(NE, b, b), out.apply(EQ, a, a), out.apply(LT, a, b));
    }
}
