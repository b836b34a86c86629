package org.mg.codegen.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * The one structured op, like MLIR's {@code linalg.generic}. At each point of its loops it writes its payload's value to the
 * output, each of whose affine indices follows at most one loop. Fusion,
 * vectorising and GPU mapping read only this contract, never what the op was called in the source.
 *
 * @param extents of the loops: the parallel ones, then the reductions
 * @param span the last of the source operations that it computes
 */
public record Generic(List<Dim> extents, int parallel, Payload<Source> payload, Access output, Start start, Span span) {

    /** What a payload starts from. */
    public sealed interface Source {
        default Source through(List<Index.Affine> loops) {
            return switch (this) {
                case Read(Access access) -> new Read(access.through(loops));
                case Position(Index.Affine index) -> new Position(index.through(loops));
                case Literal _ -> this;
            };
        }
    }

    public record Read(Access access) implements Source {}

    public record Literal(double value) implements Source {}

    /** An index as a number. A fixed one is simply a size. */
    public record Position(Index.Affine index) implements Source {}

    /** What the output holds before the first write. */
    public sealed interface Start {}

    /** Nothing: each element is written once. */
    public record Unwritten() implements Start {}

    public record Filled(double value) implements Start {}

    /** Another tensor's elements. Its memory is taken over if nothing reads it later. */
    public record Existing(Tensor tensor) implements Start {}

    public Tensor result() {
        return output.tensor();
    }

    /** With each tensor and each size changed. */
    Generic map(UnaryOperator<Tensor> tensors, UnaryOperator<Dim> sizes) {
        Payload<Source> changed = payload.map(source -> switch (source) {
            case Read(Access access) -> new Read(access.map(tensors, sizes));
            case Position(Index.Affine index) -> new Position(index.withOffset(sizes.apply(index.offset())));
            case Literal _ -> source;
        });
        Start from = start instanceof Existing(Tensor tensor) ? new Existing(tensors.apply(tensor)) : start;
        return new Generic(Each.map(extents, sizes), parallel, changed, output.map(tensors, sizes), from, span);
    }

    public boolean reduces() {
        return parallel < extents.size();
    }

    /** The payload's reads. */
    public List<Access> reads() {
        List<Access> reads = new ArrayList<>();
        for (Source source : payload.leaves()) {
            if (source instanceof Read(Access access)) {
                reads.add(access);
            }
        }
        return reads;
    }

    /** The reads that give indices. */
    public List<Access> indexReads() {
        return Stream.concat(reads().stream(), Stream.of(output))
                .flatMap(Access::indexSources)
                .toList();
    }

    public Optional<Tensor> destination() {
        return start instanceof Existing(Tensor tensor) ? Optional.of(tensor) : Optional.empty();
    }

    /** Every tensor that it needs. */
    public Set<Tensor> inputs() {
        return inputsWith(reads());
    }

    /** The same, if the payload had these reads instead. */
    public Set<Tensor> inputsWith(List<Access> reads) {
        Set<Tensor> inputs = new LinkedHashSet<>();
        for (Access read : reads) {
            inputs.add(read.tensor());
            addIndexSources(read, inputs);
        }
        addIndexSources(output, inputs);
        destination().ifPresent(inputs::add);
        return inputs;
    }

    private static void addIndexSources(Access access, Set<Tensor> inputs) {
        for (Index index : access.indices()) {
            if (index instanceof Index.Indirect(Access source)) {
                inputs.add(source.tensor());
            }
        }
    }

    /** Whether this sums a product in which each factor has a parallel loop to itself, so that tiling reuses both. */
    public boolean isMatrixProduct() {
        Payload.Product<Source> product = payload.product().orElse(null);
        return reduces()
                && product != null
                && product.a() instanceof Read(Access a)
                && product.b() instanceof Read(Access b)
                && IntStream.range(0, parallel).anyMatch(loop -> a.uses(loop) && !b.uses(loop))
                && IntStream.range(0, parallel).anyMatch(loop -> b.uses(loop) && !a.uses(loop));
    }
}
