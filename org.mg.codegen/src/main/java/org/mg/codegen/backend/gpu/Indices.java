package org.mg.codegen.backend.gpu;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Type;

/**
 * The width of one kernel's indices.
 *
 * @param bounds the sizes that indices are made of, and the greatest values that they take. An index that is read
 *     from a tensor is not among them, since it is always scaled in 64 bits.
 */
record Indices(Type type, List<SizeFormula> bounds) {
    /** Far enough below 2^31 for a whole grid of threads to step past the end. */
    static final long NARROW_LIMIT = 2_000_000_000;

    /** Unless a width is asked for, it is 32 bits where those provably suffice. */
    static Indices of(KernelForm form, GridSchedule schedule, Optional<IndexBits> asked) {
        Set<SizeFormula> bounds = new LinkedHashSet<>(List.of(schedule.workspace(), schedule.items()));
        for (Nest stage : form.stages()) {
            stage.extents().forEach(extent -> bounds.add(SizeFormula.of(extent)));
            bounds.add(FlatLoops.parallel(stage).count());
            bounds.add(FlatLoops.reductions(stage).count());
            Stream.concat(stage.loads().stream(), Stream.of(stage.output()))
                    .forEach(address -> addBounds(address, stage, bounds));
        }
        boolean isSmall = bounds.stream().allMatch(bound -> bound.isAtMost(NARROW_LIMIT));
        IndexBits bits = asked.orElse(isSmall ? IndexBits.NARROW : IndexBits.WIDE);
        return new Indices(bits == IndexBits.NARROW ? Type.I32 : Type.I64, List.copyOf(bounds));
    }

    private static void addBounds(Address address, Nest nest, Set<SizeFormula> bounds) {
        SizeFormula reach = SizeFormula.of(1);
        if (address.base() instanceof Address.Described described) {
            bounds.add(SizeFormula.of(described.offset()));
            for (int axis = 0; axis < described.subscripts().size(); axis++) {
                bounds.add(SizeFormula.of(described.size(axis)));
                bounds.add(SizeFormula.of(described.stride(axis)));
                reach = reach.times(SizeFormula.of(described.size(axis)));
            }
        } else {
            for (int loop = 0; loop < nest.depth(); loop++) {
                SizeFormula signed = SizeFormula.of(address.strides().get(loop));
                SizeFormula stride = signed.fixed().isPresent()
                        ? SizeFormula.of(Math.abs(signed.fixed().getAsLong()))
                        : signed;
                bounds.add(stride);
                reach = reach.plus(
                        SizeFormula.of(nest.extents().get(loop)).minus(1).times(stride));
            }
        }
        bounds.add(reach);
        address.lookup().ifPresent(lookup -> addBounds(lookup.index(), nest, bounds));
    }

    /** The bounds that could pass what the indices hold. */
    List<SizeFormula> atRisk() {
        return type.equals(Type.I64)
                ? List.of()
                : bounds.stream().filter(bound -> !bound.isAtMost(NARROW_LIMIT)).toList();
    }

    /** The type in which the kernel takes an argument. A whole number that is no index, such as a seed, stays wide. */
    Type ofParameter(KernelForm form, int argument) {
        return bounds.contains(SizeFormula.of(new Size.Passed(argument)))
                ? type
                : form.parameters().get(argument);
    }
}
