package org.mg.codegen.gpu;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.kernel.Address;
import org.mg.codegen.kernel.IndexBits;
import org.mg.codegen.kernel.KernelForm;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.kernel.Size;
import org.mg.codegen.loops.Type;

/**
 * The width of one kernel's indices.
 *
 * @param bounds the sizes that indices are made of, and the greatest values that they take. An index that is read
 *     from a tensor is not among them, since it is always scaled in 64 bits.
 */
record Indices(Type type, List<Amount> bounds) {
    /** Far enough below 2^31 for a whole grid of threads to step past the end. */
    static final long NARROW_LIMIT = 2_000_000_000;

    /** Unless a width is asked for, it is 32 bits where those provably suffice. */
    static Indices of(KernelForm form, Schedule schedule, Optional<IndexBits> asked) {
        Set<Amount> bounds = new LinkedHashSet<>(List.of(schedule.workspace(), schedule.items()));
        for (Nest stage : form.stages()) {
            stage.extents().forEach(extent -> bounds.add(Amount.of(extent)));
            bounds.add(Loops.parallel(stage).count());
            bounds.add(Loops.reductions(stage).count());
            Stream.concat(stage.loads().stream(), Stream.of(stage.output()))
                    .forEach(address -> addBounds(address, stage, bounds));
        }
        boolean isSmall = bounds.stream().allMatch(bound -> bound.isAtMost(NARROW_LIMIT));
        IndexBits bits = asked.orElse(isSmall ? IndexBits.NARROW : IndexBits.WIDE);
        return new Indices(bits == IndexBits.NARROW ? Type.I32 : Type.I64, List.copyOf(bounds));
    }

    private static void addBounds(Address address, Nest nest, Set<Amount> bounds) {
        Amount reach = Amount.of(1);
        if (address.base() instanceof Address.Described described) {
            bounds.add(Amount.of(described.offset()));
            for (int axis = 0; axis < described.subscripts().size(); axis++) {
                bounds.add(Amount.of(described.size(axis)));
                bounds.add(Amount.of(described.stride(axis)));
                reach = reach.times(Amount.of(described.size(axis)));
            }
        } else {
            for (int loop = 0; loop < nest.depth(); loop++) {
                Amount signed = Amount.of(address.strides().get(loop));
                Amount stride = signed.fixed().isPresent()
                        ? Amount.of(Math.abs(signed.fixed().getAsLong()))
                        : signed;
                bounds.add(stride);
                reach = reach.plus(Amount.of(nest.extents().get(loop)).minus(1).times(stride));
            }
        }
        bounds.add(reach);
        address.lookup().ifPresent(lookup -> addBounds(lookup.index(), nest, bounds));
    }

    /** The bounds that could pass what the indices hold. */
    List<Amount> atRisk() {
        return type.equals(Type.I64)
                ? List.of()
                : bounds.stream().filter(bound -> !bound.isAtMost(NARROW_LIMIT)).toList();
    }

    /** The type in which the kernel takes an argument. A whole number that is no index, such as a seed, stays wide. */
    Type ofParameter(KernelForm form, int argument) {
        return bounds.contains(Amount.of(new Size.Passed(argument)))
                ? type
                : form.parameters().get(argument);
    }
}
