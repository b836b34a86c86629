package org.mg.codegen.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/** A tensor with its indexing map: one index for each axis. */
public record Access(Tensor tensor, List<Index> indices) {
    public static Access of(Tensor tensor, List<? extends Index> indices) {
        return new Access(tensor, List.copyOf(indices));
    }

    public Access through(List<Index.Affine> loops) {
        return new Access(tensor, Each.map(indices, index -> index.through(loops)));
    }

    Access map(UnaryOperator<Tensor> tensors, UnaryOperator<Dim> sizes) {
        return new Access(tensors.apply(tensor), Each.map(indices, index -> switch (index) {
            case Index.Affine affine -> affine.withOffset(sizes.apply(affine.offset()));
            case Index.Indirect(Access source) -> new Index.Indirect(source.map(tensors, sizes));
        }));
    }

    public boolean uses(int loop) {
        return Each.any(indices, index -> index.uses(loop));
    }

    public boolean isAffine() {
        return !Each.any(indices, Index.Indirect.class::isInstance);
    }

    /** The accesses that its indirect indices make. */
    public Stream<Access> indexSources() {
        return indices.stream()
                .flatMap(index -> index instanceof Index.Indirect(Access source) ? Stream.of(source) : Stream.empty());
    }
}
