package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap.Sum;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * The loops of a structured operation and the indices that they give its operands, with checks that those stay in
 * bounds.
 */
final class Accesses {
    /** Along this axis, the index is the element of another operand. */
    private record Lookup(int axis, int source) {}

    final StructuredOp nest;
    final List<Tensor> operands;
    private final ValueTable values;
    private final MlirOp op;
    private final boolean statesExtents;
    private final Map<Integer, Lookup> lookups = new HashMap<>();
    private final IndexingMaps indexing;

    Accesses(ValueTable values, MlirOp op, StructuredOp nest, List<Tensor> operands) {
        this.values = values;
        this.op = op;
        this.nest = nest;
        this.operands = operands;
        this.statesExtents = op.name().equals("mg.generic");
        if (statesExtents && op.has("lookups")) {
            Axes.items(op, "lookups", Attribute.Integers.class).forEach(lookup -> addLookup(lookup.values()));
        }
        this.indexing = statesExtents ? stated() : new IndexingMaps(values.sizes, op, measured(), List.of());
        IntStream.range(0, operands.size()).forEach(this::requireInside);
    }

    private void addLookup(List<Long> numbers) {
        op.requireCount("number in a lookup", numbers.size(), 3);
        int operand = Axes.distinct(op, numbers.subList(0, 1), operands.size()).getFirst();
        int axis = Axes.distinct(
                        op, numbers.subList(1, 2), operands.get(operand).rank())
                .getFirst();
        int source = Axes.distinct(op, numbers.subList(2, 3), nest.inputs()).getFirst();
        if (lookups.put(operand, new Lookup(axis, source)) != null
                || !sums(operand).get(axis).variables().isEmpty()
                || lookups.values().stream().anyMatch(lookup -> lookups.containsKey(lookup.source))) {
            throw op.error("may look up one index of an operand, where its map has 0, in an input that has no lookup");
        }
    }

    private IndexingMaps stated() {
        List<Dim> sizes = values.sizes(op, op.sizes());
        op.requireCount("size operand", Math.min(sizes.size(), nest.depth()), nest.depth());
        List<Dim> extents = sizes.subList(0, nest.depth());
        extents.forEach(extent -> values.sizes.requireDimension(op, extent));
        return new IndexingMaps(values.sizes, op, extents, sizes.subList(nest.depth(), sizes.size()));
    }

    /** As upstream has it: a loop is as long as each axis that it indexes alone. */
    private List<Dim> measured() {
        List<List<Integer>> loops = new ArrayList<>();
        for (int operand = 0; operand < operands.size(); operand++) {
            loops.add(Each.map(sums(operand), sum -> loneLoop(sum).orElse(Agreement.NO_LABEL)));
        }
        Map<Integer, Dim> extents =
                values.agreed(op, agreement -> agreement.contraction(loops, Each.map(operands, Tensor::shape)));
        return IntStream.range(0, nest.depth())
                .mapToObj(loop -> Optional.ofNullable(extents.get(loop))
                        .orElseThrow(
                                () -> op.error("has no axis that d" + loop + " indexes alone, to give its length")))
                .toList();
    }

    private Optional<Integer> loneLoop(Sum sum) {
        return sum.variables().stream()
                .findFirst()
                .filter(loop ->
                        loop < nest.depth() && sum.equals(Sum.of(sum.factors().size(), List.of(loop), 0)));
    }

    private List<Sum> sums(int operand) {
        return nest.maps().get(operand).results();
    }

    private void requireInside(int operand) {
        Shape shape = operands.get(operand).shape();
        Lookup lookup = lookups.get(operand);
        for (int axis : shape.axes()) {
            if (lookup != null && lookup.axis == axis) {
                values.sizes.requireIndices(op, operands.get(lookup.source), shape.dim(axis));
            } else if (statesExtents || loneLoop(sums(operand).get(axis)).isEmpty()) {
                indexing.requireInside(sums(operand).get(axis), shape, axis);
            }
        }
    }

    List<Dim> extents() {
        return indexing.extents();
    }

    /** The loops that cannot be part of a kernel, since an output's index has them added to another. */
    Set<Integer> indirectLoops() {
        Set<Integer> fixed = new HashSet<>();
        for (int output = nest.inputs(); output < operands.size(); output++) {
            for (Sum sum : sums(output)) {
                List<Integer> loops = indexing.loopsOf(sum);
                // Points that write one element keep their order only if the loop that stays free is the innermost.
                fixed.addAll(loops.subList(0, Math.max(loops.size() - 1, 0)));
            }
        }
        return fixed;
    }

    boolean looksUp(int operand) {
        return lookups.containsKey(operand);
    }

    /** Whether the loops reach each element of an output, each from one point of those loops that index it. */
    boolean covers(int output) {
        Set<Integer> used = new HashSet<>();
        Shape shape = operands.get(output).shape();
        for (int axis : shape.axes()) {
            Sum sum = sums(output).get(axis);
            boolean isWhole = loneLoop(sum)
                    .map(loop -> used.add(loop)
                            && (!statesExtents || extents().get(loop).equals(shape.dim(axis))))
                    .orElse(sum.variables().isEmpty()
                            && sum.constant() == 0
                            && shape.dim(axis).is(1));
            if (!isWhole) {
                return false;
            }
        }
        return !looksUp(output);
    }

    /** Of a tensor that stands in the operand's place, with each loop given in other loops. */
    Access access(int operand, Tensor tensor, List<Index.Affine> loops) {
        List<Index> indices = new ArrayList<>(Each.map(sums(operand), sum -> indexing.index(sum, loops)));
        Lookup lookup = lookups.get(operand);
        if (lookup != null) {
            indices.set(lookup.axis, new Index.Indirect(access(lookup.source, operands.get(lookup.source), loops)));
        }
        return Access.of(tensor, indices);
    }
}
