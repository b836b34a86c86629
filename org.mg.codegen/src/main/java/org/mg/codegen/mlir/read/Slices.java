package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Upstream's slices, and its way to read one element. */
record Slices(ValueTable values, MlirOp op) {
    Tensor read() {
        boolean inserts = op.name().equals("tensor.insert_slice");
        op.requireCount("tensor operand", op.data().size(), inserts ? 2 : 1);
        op.requireCount("result", op.results().size(), 1);
        Tensor whole = values.tensor(op, op.data().getLast());
        List<Long> starts = written("static_offsets", whole);
        List<Long> lengths = written("static_sizes", whole);
        List<Long> steps = written("static_strides", whole);
        int given = Each.positions(
                        Each.concat(starts, Each.concat(lengths, steps)), size -> size == Attribute.Integers.OPERAND)
                .size();
        op.requireCount("size operand", op.sizes().size(), given);
        Iterator<Dim> next = values.sizes(op, op.sizes()).iterator();
        List<Dim> offsets =
                Each.map(starts, start -> start == Attribute.Integers.OPERAND ? next.next() : Dim.of(start));
        Shape box = new Shape(Each.map(
                lengths,
                length -> length == Attribute.Integers.OPERAND
                        ? values.sizes.dimension(op, next.next())
                        : Dim.of(length)));
        if (Each.any(box.dims(), length -> length.isStatic() && length.value() < 0)) {
            throw op.error("has a negative size");
        }
        List<Long> strides =
                Each.map(steps, step -> stride(step == Attribute.Integers.OPERAND ? next.next() : Dim.of(step)));
        List<Index.Affine> indices = indices(whole, offsets, strides, box);
        Shape part = withoutOnes(box, ValueTable.ranked(op, inserts ? op.operand(0) : op.result()));
        if (!inserts) {
            return values.out.reshape(values.out.view(whole, indices, box), part);
        }
        Tensor fitted = values.fitted(op, values.tensor(op, op.operand(0)), part);
        return values.out.update(whole, indices, values.out.reshape(fitted, box), false);
    }

    Tensor element() {
        op.requireCount("tensor operand", op.data().size(), 1);
        Tensor whole = values.tensor(op, op.operand(0));
        op.requireCounts(1 + whole.rank(), 1);
        ScalarOps.requireType(op, op.results(), values.real());
        Shape box = whole.shape().map(_ -> Dim.ONE);
        return values.out.reshape(
                values.out.view(
                        whole,
                        indices(whole, values.sizes(op, op.sizes()), Collections.nCopies(whole.rank(), 1L), box),
                        box),
                Shape.SCALAR);
    }

    private long stride(Dim step) {
        if (!step.isStatic() || step.is(0) || Math.abs(step.value()) > Dim.MAX) {
            throw op.error("needs each stride to be a constant other than 0, from -2^40 to 2^40");
        }
        return step.value();
    }

    private List<Long> written(String key, Tensor whole) {
        List<Long> sizes = op.attribute(key, Attribute.Integers.class).values();
        if (sizes.size() != whole.rank()) {
            throw op.error("needs an offset, a size and a stride for each of " + whole.rank() + " axes");
        }
        return sizes;
    }

    private List<Index.Affine> indices(Tensor whole, List<Dim> offsets, List<Long> strides, Shape box) {
        int rank = whole.rank();
        AffineMap map = new AffineMap(
                rank,
                rank,
                Each.map(
                        box.axes(),
                        axis -> new AffineMap.Sum(
                                Each.with(
                                        AffineMap.Sum.of(2 * rank, List.of(rank + axis), 0)
                                                .factors(),
                                        axis,
                                        strides.get(axis)),
                                0)));
        return new IndexingMaps(values.sizes, op, box.dims(), offsets).direct(map, whole.shape());
    }

    /** The part's type may leave out axes of length 1. */
    private static Shape withoutOnes(Shape box, MlirType.Ranked part) {
        List<Dim> kept = new ArrayList<>();
        for (Dim length : box.dims()) {
            if (!length.is(1) || (kept.size() < part.rank() && part.sizes().get(kept.size()) == 1)) {
                kept.add(length);
            }
        }
        return new Shape(kept);
    }
}
