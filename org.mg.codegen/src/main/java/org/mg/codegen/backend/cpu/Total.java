package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/** The accumulators of a reduction: vector registers for most terms, and a scalar for the remainder. */
record Total(Reduction reduction, Code.Cell scalar, List<Code.Cell> vectors) {
    Total(Code code, Reduction reduction, Val start, int vectors, int lanes) {
        this(
                reduction,
                code.cell(start),
                Stream.generate(() -> code.cell(code.splat(code.real(reduction.ofNothing()), lanes)))
                        .limit(vectors)
                        .toList());
    }

    Val get(Frame frame) {
        return vectors.stream()
                .map(Code.Cell::get)
                .reduce((a, b) -> combine(frame, a, b))
                .map(vector -> combine(frame, scalar.get(), acrossLanes(frame, vector)))
                .orElseGet(scalar::get);
    }

    private Val acrossLanes(Frame frame, Val vector) {
        Val folded = vector;
        for (int half = vector.lanes() / 2; half > 0; half /= 2) {
            int distance = half;
            folded = combine(frame, folded, frame.code().shuffle(folded, folded, lane -> lane ^ distance));
        }
        return frame.code().lane(folded, 0);
    }

    private Val combine(Frame frame, Val a, Val b) {
        return frame.apply(reduction.combiner(), List.of(a, b));
    }
}
