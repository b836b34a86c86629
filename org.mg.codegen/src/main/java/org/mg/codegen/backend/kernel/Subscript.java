package org.mg.codegen.backend.kernel;

import java.util.List;
import org.mg.codegen.ir.Index;

/** An {@link Index.Affine} as a kernel computes it: loop counters times strides, plus an offset. */
public record Subscript(List<Index.Term> terms, Size offset) {
    public long strideAlong(int loop) {
        return terms.stream()
                .filter(term -> term.loop() == loop)
                .mapToLong(Index.Term::stride)
                .sum();
    }
}
