package org.mg.codegen.translate;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Stacks tensors. Neighbouring slices of one tensor, as a table's columns are, go in together, and cost nothing if they are all. */
record Stacks(Builder out) {
    /** A view that fixes one axis of its source at a known index. */
    private record Slice(Tensor source, List<Index.Affine> indices, int axis) {
        boolean isFollowedBy(Slice next, int distance) {
            return source.equals(next.source)
                    && Each.with(
                                    indices,
                                    axis,
                                    Index.Affine.fixed(
                                            indices.get(axis).offset().plus(Dim.of(distance))))
                            .equals(next.indices);
        }
    }

    Tensor of(List<Tensor> rows, Shape shape) {
        List<ImmutableDoubleArray> literals = rows.stream()
                .flatMap(row -> out.producer(row).stream())
                .flatMap(op -> op.kind() instanceof OpKind.Constant(var values) ? Stream.of(values) : Stream.empty())
                .toList();
        if (literals.size() == rows.size()) {
            return out.add(
                    new OpKind.Constant(ImmutableDoubleArray.copyOf(
                            literals.stream().flatMapToDouble(ImmutableDoubleArray::stream))),
                    shape);
        } else if (rows.size() > 1 && runLength(rows) == rows.size()) {
            return run(rows);
        }
        Tensor stacked = out.add(new OpKind.Empty(), shape);
        for (int i = 0; i < rows.size(); ) {
            int length = runLength(rows.subList(i, rows.size()));
            stacked = length == 1
                    ? out.putRow(stacked, Dim.of(i), rows.get(i))
                    : out.update(
                            stacked,
                            Each.with(Index.Affine.along(shape.axes()), 0, Index.Affine.along(0, Dim.of(i))),
                            run(rows.subList(i, i + length)),
                            false);
            i += length;
        }
        return stacked;
    }

    private Optional<Slice> slice(Tensor row) {
        return out.producer(row)
                .flatMap(op -> op.kind() instanceof OpKind.View(var indices)
                        ? Each.positions(indices, Index.Affine::isFixed).stream()
                                .findFirst()
                                .map(axis -> new Slice(op.operand(0), indices, axis))
                        : Optional.empty());
    }

    private int runLength(List<Tensor> rows) {
        Slice first = slice(rows.getFirst()).orElse(null);
        int length = 1;
        while (first != null && length < rows.size()) {
            Slice next = slice(rows.get(length)).orElse(null);
            if (next == null || !first.isFollowedBy(next, length)) {
                break;
            }
            length++;
        }
        return length;
    }

    private Tensor run(List<Tensor> rows) {
        Slice first = slice(rows.getFirst()).orElseThrow();
        List<Index.Affine> further =
                Index.Affine.along(Each.map(rows.getFirst().shape().axes(), axis -> axis + 1));
        List<Index.Affine> indices = Each.with(
                Each.map(first.indices, index -> index.through(further)),
                first.axis,
                Index.Affine.along(0, first.indices.get(first.axis).offset()));
        return out.view(
                first.source,
                indices,
                Shape.ofSizes(rows.size()).concat(rows.getFirst().shape()));
    }
}
