package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * Takes a reshape from between an elementwise kernel and its reader, where it would keep them from fusing. Whichever of the
 * two has the joined axis gets a loop for each of its parts, and sees its other tensors reshaped to match.
 *
 * <pre>t[n] = f(a[n]);  u = reshape(t, b, c)   =>   a2 = reshape(a, b, c);  u[i, j] = f(a2[i, j])</pre>
 */
public final class ReshapeFusion {
    /** The parts of a joined axis. */
    private record Split(int axis, List<Dim> parts) {
        /** If splitting one axis is all that turns the one shape into the other. */
        static Optional<Split> between(Shape joined, Shape parted) {
            int extra = parted.rank() - joined.rank();
            return joined.axes().stream()
                    .filter(_ -> extra > 0)
                    .map(axis -> new Split(axis, parted.dims().subList(axis, axis + extra + 1)))
                    .filter(split -> split.of(joined).equals(parted) && !Each.any(split.parts, part -> part.is(1)))
                    .findFirst();
        }

        Shape of(Shape joined) {
            return joined.take(axis).concat(new Shape(parts)).concat(joined.drop(axis + 1));
        }
    }

    private final BlockIndex index;
    private final List<Op> ops = new ArrayList<>();

    /** The results of split kernels, by the joined tensors that they stand for. */
    private final Map<Tensor, Tensor> parted = new HashMap<>();

    private ReshapeFusion(Block block) {
        this.index = new BlockIndex(block);
    }

    public static Program run(Program program) {
        return BlockIndex.transform(program, block -> {
            ReshapeFusion pass = new ReshapeFusion(block);
            block.ops().forEach(pass::visit);
            return new Block(pass.ops, block.yields());
        });
    }

    private void visit(Op op) {
        if (op.kind() instanceof OpKind.Reshape) {
            Optional<Generic> producer = Split.between(
                            op.operand(0).shape(), op.result().shape())
                    .flatMap(split -> splitProducer(op.operand(0), split, op.result()));
            ops.add(producer.map(Kernel::of).orElse(op));
        } else if (Kernel.loneStage(op).filter(this::splitReader).isEmpty()) {
            ops.add(op);
        }
    }

    /** The elementwise kernel that makes a tensor for one reader, changed to make it in parts. */
    private Optional<Generic> splitProducer(Tensor tensor, Split split, Tensor result) {
        return elementwiseSource(tensor)
                .filter(_ -> !parted.containsKey(tensor))
                .flatMap(stage -> loopAlong(stage.output(), split.axis)
                        .filter(loop -> canSplit(stage, loop))
                        .map(loop -> split(stage, loop, split.parts, result)));
    }

    private Optional<Generic> elementwiseSource(Tensor tensor) {
        return index.soleSource(tensor)
                .flatMap(Kernel::loneStage)
                .filter(stage -> stage.start() instanceof Generic.Unwritten);
    }

    /** Adds the kernel with a loop split, if it reads an elementwise result whose axes have been joined. */
    private boolean splitReader(Generic stage) {
        for (Access read :
                stage.reduces() && stage.payload().product().isPresent() ? List.<Access>of() : stage.reads()) {
            Optional<Split> split = index.isReadOnce(read.tensor())
                    ? partedSource(read.tensor())
                            .flatMap(source -> Split.between(read.tensor().shape(), source.shape()))
                    : Optional.empty();
            Optional<Integer> loop =
                    split.flatMap(found -> loopAlong(read, found.axis)).filter(found -> canSplit(stage, found));
            if (loop.isEmpty() || (stage.destination().isPresent() && loop.get() < stage.parallel())) {
                continue;
            }
            List<Dim> parts = split.orElseThrow().parts;
            Tensor joined = stage.result();
            int axis = stage.output().indices().indexOf(Index.Affine.along(loop.get()));
            Tensor result = axis < 0 ? joined : new Tensor(new Split(axis, parts).of(joined.shape()));
            ops.add(Kernel.of(split(stage, loop.get(), parts, result)));
            if (axis >= 0) {
                ops.add(new Op(new OpKind.Reshape(), List.of(result), List.of(joined), stage.span()));
                parted.put(joined, result);
            }
            return true;
        }
        return false;
    }

    /** The elementwise result that this tensor is a reshape of. */
    private Optional<Tensor> partedSource(Tensor tensor) {
        return parted.containsKey(tensor)
                ? elementwiseSource(tensor).map(_ -> parted.get(tensor))
                : index.producer(tensor)
                        .filter(op -> op.kind() instanceof OpKind.Reshape)
                        .map(op -> op.operand(0))
                        .filter(source -> elementwiseSource(source).isPresent());
    }

    private static Optional<Integer> loopAlong(Access access, int axis) {
        return access.indices().get(axis) instanceof Index.Affine affine
                ? affine.loneLoop().stream().boxed().findFirst()
                : Optional.empty();
    }

    /** Each tensor that follows the loop must do so along the whole of one axis. */
    private static boolean canSplit(Generic stage, int loop) {
        return !Each.any(
                        stage.payload().leaves(),
                        source -> source instanceof Generic.Position(var position) && position.uses(loop))
                && stage.extents().size() < Shape.MAX_RANK / 2
                && Stream.of(stage.reads(), stage.indexReads(), List.of(stage.output()))
                        .flatMap(List::stream)
                        .allMatch(access -> {
                            List<Integer> axes = Each.positions(
                                    access.indices(), each -> each instanceof Index.Affine && each.uses(loop));
                            return axes.isEmpty()
                                    || (axes.size() == 1
                                            && access.indices()
                                                    .get(axes.getFirst())
                                                    .equals(Index.Affine.along(loop))
                                            && access.tensor()
                                                    .dim(axes.getFirst())
                                                    .equals(stage.extents().get(loop)));
                        });
    }

    private Generic split(Generic stage, int loop, List<Dim> parts, Tensor result) {
        int extra = parts.size() - 1;
        List<Index.Affine> moved =
                Index.Affine.along(IntStream.range(0, stage.extents().size())
                        .mapToObj(old -> old > loop ? old + extra : old)
                        .toList());
        Splitter splitter = new Splitter(loop, parts, moved, stage.span());
        return new Generic(
                new Split(loop, parts).of(new Shape(stage.extents())).dims(),
                stage.parallel() + (loop < stage.parallel() ? extra : 0),
                stage.payload()
                        .map(source -> source instanceof Generic.Read(Access read)
                                ? new Generic.Read(splitter.read(read))
                                : source.through(moved)),
                new Access(result, splitter.indices(stage.output())),
                stage.start(),
                stage.span());
    }

    /** Rewrites one kernel's accesses. */
    private final class Splitter {
        private final int loop;
        private final List<Dim> parts;
        private final List<Index.Affine> moved;
        private final Span span;

        Splitter(int loop, List<Dim> parts, List<Index.Affine> moved, Span span) {
            this.loop = loop;
            this.parts = parts;
            this.moved = moved;
            this.span = span;
        }

        Access read(Access access) {
            int axis = access.indices().indexOf(Index.Affine.along(loop));
            return new Access(
                    axis < 0 ? access.tensor() : inParts(access.tensor(), new Split(axis, parts)), indices(access));
        }

        List<Index> indices(Access access) {
            return access.indices().stream()
                    .<Index>flatMap(each -> switch (each) {
                        case Index.Indirect(Access source) -> Stream.of(new Index.Indirect(read(source)));
                        case Index.Affine affine
                        when affine.uses(loop) ->
                            IntStream.range(loop, loop + parts.size()).mapToObj(Index.Affine::along);
                        case Index.Affine affine -> Stream.of(affine.through(moved));
                    })
                    .toList();
        }

        private Tensor inParts(Tensor tensor, Split split) {
            Shape shape = split.of(tensor.shape());
            return partedSource(tensor)
                    .filter(source -> source.shape().equals(shape))
                    .orElseGet(() -> {
                        Tensor result = new Tensor(shape);
                        ops.add(splitProducer(tensor, split, result)
                                .map(Kernel::of)
                                .orElseGet(() -> new Op(new OpKind.Reshape(), List.of(tensor), List.of(result), span)));
                        return result;
                    });
        }
    }
}
