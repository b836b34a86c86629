package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The operations that only move elements, of the mg dialect and of upstream's {@code tensor}. */
record ShapeOps(ValueTable values, MlirOp op) {
    /** False if the operation is of another kind. */
    boolean read() {
        Tensor result = switch (op.name()) {
            case "tensor.empty" -> {
                op.requireCount("tensor operand", op.data().size(), 0);
                yield values.out.add(new OpKind.Empty(), values.declared(op, op.sizes()));
            }
            case "tensor.cast" -> lone();
            case "mg.transpose" -> transpose(lone());
            case "mg.permute" -> permute(lone(), Axes.permutation(op, lone().rank()));
            case "mg.broadcast" -> broadcast(first(1));
            case "mg.reshape" -> reshape(first(1), values.declared(op, op.sizes()));
            case "tensor.collapse_shape" -> collapse(lone());
            case "tensor.expand_shape" -> expand(first(1));
            case "mg.view" -> view(first(1));
            case "mg.insert", "mg.add_into" -> update(first(2), values.tensor(op, op.operand(1)));
            case "tensor.extract_slice", "tensor.insert_slice" -> new Slices(values, op).read();
            default -> null;
        };
        Optional.ofNullable(result).ifPresent(tensor -> values.define(op, tensor));
        return result != null;
    }

    private Tensor lone() {
        op.requireCounts(1, 1);
        return first(1);
    }

    /** Of so many tensors, which sizes may follow. */
    private Tensor first(int tensors) {
        op.requireCount("tensor operand", op.data().size(), tensors);
        op.requireCount("result", op.results().size(), 1);
        return values.tensor(op, op.operand(0));
    }

    private Tensor transpose(Tensor source) {
        if (source.rank() != 2) {
            throw op.error("needs an operand of rank 2, not " + op.operand(0).type());
        }
        return permute(source, List.of(1, 0));
    }

    private Tensor permute(Tensor source, List<Integer> axes) {
        List<Integer> loops = Each.map(source.shape().axes(), axes::indexOf);
        return values.out.view(source, Index.Affine.along(loops), source.shape().select(axes));
    }

    private Tensor broadcast(Tensor source) {
        MlirType.Ranked type = ValueTable.ranked(op, op.result());
        if (source.rank() == 0) {
            return values.out.broadcast(source, values.declared(op, op.sizes()));
        } else if (source.rank() != type.rank()) {
            throw op.error("cannot change the rank: " + op.operand(0).type() + " does not fit " + type);
        }
        List<Integer> ones = Each.positions(source.shape().dims(), dim -> dim.is(1));
        Iterator<Dim> stretched = values.shape(op, Each.select(type.sizes(), ones), op.sizes())
                .dims()
                .iterator();
        return values.out.broadcast(source, source.shape().map(dim -> dim.is(1) ? stretched.next() : dim));
    }

    private Tensor reshape(Tensor source, Shape shape) {
        Condition same = Condition.equal(values.sizes.count(source.shape()), values.sizes.count(shape));
        if (source.shape().isStatic() && shape.isStatic() && same.verdict() == Condition.Verdict.FAILS) {
            throw op.error("has shapes " + source.shape() + " and " + shape
                    + " that do not fit: element counts differ (" + same.left() + " and " + same.right() + ")");
        }
        values.sizes.require(
                same,
                Failure.of(
                        op.name() + ": element counts differ at runtime", "shapes ", source.shape(), " and ", shape));
        return values.out.reshape(source, shape);
    }

    private Tensor collapse(Tensor source) {
        return reshape(source, collapsed(source.shape()));
    }

    private Tensor expand(Tensor source) {
        List<Long> written =
                op.attribute("static_output_shape", Attribute.Integers.class).values();
        if (written.size() > Shape.MAX_RANK
                || Each.any(written, size -> size < 0 && size != Attribute.Integers.OPERAND)) {
            throw op.error("has an output_shape that no tensor can have");
        }
        Shape shape = values.shape(
                op,
                Each.map(written, size -> size == Attribute.Integers.OPERAND ? MlirType.Ranked.UNKNOWN : size),
                op.sizes());
        return reshape(values.fitted(op, source, collapsed(shape)), shape);
    }

    /** With each group of axes as one. */
    private Shape collapsed(Shape shape) {
        List<Dim> dims = new ArrayList<>();
        int axis = 0;
        for (Attribute.Array group : Axes.items(op, "reassociation", Attribute.Array.class)) {
            int start = axis;
            for (Attribute member : group.items()) {
                if (axis == shape.rank() || !member.equals(new Attribute.Whole(axis++))) {
                    throw misgrouped(shape);
                }
            }
            Dim count = values.sizes.count(new Shape(shape.dims().subList(start, axis)));
            dims.add(count.isStatic() ? count : values.sizes.dimension(op, count));
        }
        if (axis < shape.rank() && !dims.isEmpty()) {
            throw misgrouped(shape);
        }
        return new Shape(dims);
    }

    private RuntimeException misgrouped(Shape shape) {
        return op.error("needs groups that list the " + shape.rank() + " axes of shape " + shape + " in order");
    }

    private Tensor view(Tensor source) {
        AffineMap map = op.attribute("map", AffineMap.class);
        List<MlirValue> sizes = op.sizes();
        int symbols = Math.min(map.symbols(), sizes.size());
        Shape shape = values.declared(op, sizes.subList(symbols, sizes.size()));
        IndexingMaps indexing =
                new IndexingMaps(values.sizes, op, shape.dims(), values.sizes(op, sizes.subList(0, symbols)));
        return values.out.view(source, indexing.direct(map, source.shape()), shape);
    }

    private Tensor update(Tensor destination, Tensor part) {
        IndexingMaps indexing = new IndexingMaps(values.sizes, op, part.shape().dims(), values.sizes(op, op.sizes()));
        List<Index.Affine> indices = indexing.direct(op.attribute("map", AffineMap.class), destination.shape());
        boolean adds = op.name().equals("mg.add_into");
        for (int axis : part.shape().axes()) {
            if (!adds && !part.dim(axis).is(1) && !Each.any(indices, index -> index.uses(axis))) {
                throw op.error("has the loop d" + axis + ", which does not index the destination");
            }
        }
        indices.stream().filter(Index.Affine::isWindow).forEach(index -> requireWindow(index, indices, part, adds));
        return values.out.update(destination, indices, part, adds);
    }

    private void requireWindow(Index.Affine index, List<Index.Affine> all, Tensor part, boolean adds) {
        Index.Term which = index.terms().getFirst();
        List<Integer> loops = List.of(which.loop(), which.loop() + 1);
        if (!adds
                || which.stride() < 1
                || !index.terms()
                        .equals(Index.Affine.window(which.loop(), which.stride())
                                .terms())
                || Each.positions(all, other -> Each.any(loops, other::uses)).size() > 1) {
            throw op.error("needs each index to be a multiple of at most one loop, plus an offset"
                    + (adds ? "; or a window such as d1 * 2 + d2, whose loops index nothing else" : ""));
        }
        for (int loop : loops) {
            values.sizes.require(
                    Condition.atMost(Dim.ONE, part.dim(loop)),
                    Failure.of(op.name() + ": a window is empty", "shape ", part.shape()));
        }
    }
}
