package org.mg.codegen.backend.kernel;

import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Access;
import org.mg.dsl.shape.Dim;

/** An address whose sizes are still polynomials. */
record SymbolicAddress(Access access, Dim offset, List<Dim> strides, Optional<SymbolicAddress> index, Dim indexStride) {
    /** Whether a step of this loop only continues the walk of the next, which has this extent. */
    boolean continues(int loop, Dim inner) {
        return strides.get(loop).equals(strides.get(loop + 1).times(inner))
                && index.map(source -> source.continues(loop, inner)).orElse(true);
    }
}
