package org.mg.codegen.backend.kernel;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.program.Reduction;

/**
 * A loop nest: a {@code Generic} whose tensors have become addresses with strides. It names no tensor or size of one
 * launch, so equal nests can share their code.
 *
 * @param extents of the loops: the parallel ones, then the reductions
 * @param filling what the output starts from, where that is not what its memory holds
 */
public record Nest(List<Size> extents, int parallel, Payload<Input> payload, Address output, OptionalDouble filling) {
    public sealed interface Input {}

    public record Load(Address address) implements Input {}

    public record Literal(double value) implements Input {}

    public record PassedNumber(int argument) implements Input {}

    /** An index as a number. */
    public record Position(Subscript index) implements Input {}

    public int depth() {
        return extents.size();
    }

    public boolean reduces() {
        return parallel < depth();
    }

    /** Whether the order of its steps changes its result. */
    public boolean sums() {
        return reduces() && payload.reduction().equals(Optional.of(Reduction.SUM));
    }

    public List<Address> loads() {
        return payload.leaves().stream()
                .flatMap(input -> input instanceof Load(Address address) ? Stream.of(address) : Stream.empty())
                .toList();
    }

    /** Of one point, in simple operations. */
    public int cost() {
        return payload.nodes().stream()
                .mapToInt(node -> node instanceof Payload.Apply<Input> apply ? MathLibrary.cost(apply.function()) : 1)
                .sum();
    }
}
