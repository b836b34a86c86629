package org.mg.codegen.mlir.write;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Writes a structured op for upstream, whose maps have no symbols, and whose loops are as long as its operands. Where the
 * op goes through only a box of a tensor, that is cut out first, and a box of the result is put in its place afterwards.
 */
record Boxes(Emitter out, Equalities equalities, Generic generic) {
    /** For each axis of a tensor, an index that follows at most one loop. */
    private record Box(Tensor whole, List<Index.Affine> indices, Tensor part) {
        Access inPart() {
            return Access.of(
                    part,
                    Each.map(
                            indices,
                            index -> index.isFixed()
                                    ? Index.Affine.fixed(Dim.ZERO)
                                    : Index.Affine.along(
                                            index.terms().getFirst().loop())));
        }

        /** Upstream may refuse the place of such a box. */
        boolean isEmpty() {
            return Each.any(part.shape().dims(), dim -> dim.is(0));
        }
    }

    void write() {
        Payload<Generic.Source> payload = generic.payload()
                .map(source -> source instanceof Generic.Read(Access access) ? new Generic.Read(read(access)) : source);
        boolean replaces = !(generic.start() instanceof Generic.Unwritten)
                && !generic.payload().accumulates();
        Optional<Box> written = box(generic.output()).filter(box -> (replaces || !covers(box)) && mayBeReplaced(box));
        if (written.isEmpty()) {
            write(payload, generic.output(), generic.start());
            return;
        }
        Box box = written.get();
        MlirValue destination = new GenericWriter(out, equalities, generic).destination();
        if (box.isEmpty()) {
            out.bind(List.of(generic.result()), List.of(destination));
            return;
        }
        write(
                payload,
                box.inPart(),
                payload.accumulates()
                        ? new Generic.Existing(cut(box, destination, new Tensor(box.part.shape())))
                        : new Generic.Unwritten());
        out.bind(
                List.of(generic.result()),
                List.of(slice("tensor.insert_slice", box, List.of(out.value(box.part), destination), box.whole)));
    }

    private void write(Payload<Generic.Source> payload, Access output, Generic.Start start) {
        new GenericWriter(
                        out,
                        equalities,
                        new Generic(generic.extents(), generic.parallel(), payload, output, start, generic.span()))
                .writeWhole();
    }

    /** An op that writes only a box's diagonal, and does not read it, would leave the rest undefined. */
    private boolean mayBeReplaced(Box box) {
        return generic.payload().accumulates()
                || Each.positions(box.indices, index -> !index.isFixed()).size()
                        == generic.extents().size();
    }

    private Access read(Access access) {
        Optional<Box> box = box(access)
                .filter(found -> !covers(found)
                        && !found.indices.stream()
                                .allMatch(index ->
                                        index.isFixed() && index.offset().isStatic()));
        box.ifPresent(found -> cut(found, out.value(found.whole), found.part));
        return box.map(Box::inPart).orElse(access);
    }

    private Optional<Box> box(Access access) {
        List<Index.Affine> indices =
                Each.only(Index.Affine.class, access.indices().stream()).toList();
        if (!access.isAffine() || Each.any(indices, index -> index.terms().size() > 1)) {
            return Optional.empty();
        }
        Tensor whole = access.tensor();
        Shape lengths = new Shape(Each.map(
                indices,
                index -> index.isFixed()
                        ? Dim.ONE
                        : generic.extents().get(index.terms().getFirst().loop())));
        return Optional.of(new Box(whole, indices, new Tensor(lengths)));
    }

    private boolean covers(Box box) {
        return box.part
                        .shape()
                        .map(equalities::simplify)
                        .equals(box.whole.shape().map(equalities::simplify))
                && box.indices.stream().allMatch(index -> index.offset().is(0) && stride(index) == 1);
    }

    private static long stride(Index.Affine index) {
        return index.isFixed() ? 1 : index.terms().getFirst().stride();
    }

    /** Makes {@code part} the box of this value. */
    private Tensor cut(Box box, MlirValue source, Tensor part) {
        out.bind(
                List.of(part),
                List.of(
                        box.isEmpty()
                                ? out.empty(part.shape())
                                : slice("tensor.extract_slice", box, List.of(source), part)));
        return part;
    }

    private MlirValue slice(String name, Box box, List<MlirValue> tensors, Tensor result) {
        List<Dim> offsets = Each.map(box.indices, Index.Affine::offset);
        List<Dim> lengths = box.part.shape().dims();
        return out.add(
                name,
                Each.concat(tensors, out.unknowns(Each.concat(offsets, lengths))),
                ImmutableMap.of(
                        "static_offsets", Emitter.mixed(offsets),
                        "static_sizes", Emitter.mixed(lengths),
                        "static_strides", new Attribute.Integers(Each.map(box.indices, Boxes::stride))),
                out.type(result));
    }
}
