package org.mg.codegen.batch;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** For each tensor operation, the same for {@code count} rows at once. */
record BatchRules(Builder out, Dim count) {
    private static final List<Index.Affine> BATCH = List.of(Index.Affine.along(0));

    /** @param isBatched whether it has the leading axis, or else is the same for all rows */
    record Operand(Tensor tensor, boolean isBatched) {}

    /** Some operand is batched, and so is the result, which has this shape. */
    Tensor apply(OpKind kind, List<Operand> operands, Shape shape) {
        Tensor first = operands.getFirst().tensor;
        return switch (kind) {
            case OpKind.Alias _, OpKind.StopGradient _, OpKind.Random _ -> out.add(kind, shape, first);
            case OpKind.Elementwise _ ->
                out.add(kind, Each.map(operands, operand -> aligned(operand, shape.rank())), List.of(shape))
                        .getFirst();
            case OpKind.Reduce(var reduction, var axes) ->
                out.reduce(reduction, Each.map(axes, axis -> axis + 1), first);
            case OpKind.Contract contract -> contract(contract, operands);
            case OpKind.View(var indices) -> view(operands.getFirst(), indices, _ -> false, shape);
            case OpKind.Update(var indices, var adds) ->
                out.update(
                        stacked(operands.get(0)),
                        Each.concat(BATCH, shifted(indices, _ -> false)),
                        stacked(operands.get(1)),
                        adds);
            case OpKind.Gather(int axis)
            when !operands.getFirst().isBatched -> lookUp(first, axis, aligned(operands.get(1), shape.rank()), shape);
            case OpKind.Gather(int axis) ->
                out.add(new OpKind.Gather(axis + 1), shape, first, aligned(operands.get(1), shape.rank()));
            case OpKind.Scatter(int axis) ->
                out.add(
                        new OpKind.Scatter(axis + 1),
                        shape,
                        stacked(operands.get(0)),
                        aligned(operands.get(1), shape.rank()),
                        stacked(operands.get(2)));
            case OpKind.Fill _,
                    OpKind.FromSize _,
                    OpKind.Iota _,
                    OpKind.Grad _,
                    OpKind.Given _,
                    OpKind.Empty _,
                    OpKind.Effect _,
                    OpKind.Call _,
                    OpKind.Apply _,
                    OpKind.Control _,
                    Kernel _ -> throw new IllegalArgumentException(kind + " has no rule for a batch");
        };
    }

    /** An algorithm takes any batch. Where only right sides differ, they become more columns, and the matrix is not copied. */
    List<Tensor> run(Algorithm algorithm, List<Operand> operands, List<Shape> shapes) {
        int last = operands.size() - 1;
        if (!algorithm.solvesColumns() || Each.any(operands.subList(0, last), Operand::isBatched)) {
            return out.add(new OpKind.Apply(algorithm), Each.map(operands, this::stacked), shapes);
        }
        Tensor sides = operands.getLast().tensor;
        List<Integer> order = new ArrayList<>(sides.shape().axes());
        order.add(sides.rank() - 2, order.removeFirst());
        Tensor beside = out.view(
                sides,
                Index.Affine.along(Each.map(sides.shape().axes(), order::indexOf)),
                sides.shape().select(order));
        Dim columns = out.size(SizeOperator.MUL, count, sides.dim(sides.rank() - 1));
        Tensor joined =
                out.reshape(beside, beside.shape().take(sides.rank() - 2).concat(Shape.of(columns)));
        List<Tensor> results = out.run(algorithm, Each.with(Each.map(operands, Operand::tensor), last, joined));
        Shape shape = shapes.getFirst();
        return Each.concat(
                List.of(out.view(
                        out.reshape(results.getFirst(), shape.select(order)), Index.Affine.along(order), shape)),
                Each.map(results.subList(1, results.size()), fault -> stacked(new Operand(fault, false))));
    }

    Tensor stacked(Operand operand) {
        Shape own = operand.tensor.shape();
        return operand.isBatched
                ? operand.tensor
                : out.view(
                        operand.tensor,
                        Index.Affine.along(Each.map(own.axes(), axis -> axis + 1)),
                        Shape.of(count).concat(own));
    }

    /** With the 1s that let it stretch to a batched result of this rank. */
    private Tensor aligned(Operand operand, int rank) {
        Shape own = operand.tensor.shape();
        if (operand.isBatched) {
            return out.reshape(operand.tensor, own.concat(new Shape(Collections.nCopies(rank - own.rank(), Dim.ONE))));
        }
        return own.rank() == 0
                ? operand.tensor
                : out.reshape(operand.tensor, Shape.of(Dim.ONE).concat(own));
    }

    /** @param isIndex which offsets are the number of the row */
    Tensor view(Operand source, List<Index.Affine> indices, Predicate<Dim> isIndex, Shape shape) {
        return out.view(
                source.tensor, Each.concat(source.isBatched ? BATCH : List.of(), shifted(indices, isIndex)), shape);
    }

    /** The batch's loop comes first. */
    private static List<Index.Affine> shifted(List<Index.Affine> indices, Predicate<Dim> isIndex) {
        return Each.map(indices, index -> {
            Stream<Index.Term> terms =
                    index.terms().stream().map(term -> new Index.Term(term.loop() + 1, term.stride()));
            return isIndex.test(index.offset())
                    ? Index.Affine.sum(Stream.concat(terms, Stream.of(new Index.Term(0, 1))), Dim.ZERO)
                    : Index.Affine.sum(terms, index.offset());
        });
    }

    private Tensor contract(OpKind.Contract contract, List<Operand> operands) {
        List<Integer> batch =
                List.of(1 + contract.inputs().stream().flatMap(List::stream).reduce(-1, Math::max));
        List<List<Integer>> inputs = Streams.zip(
                        operands.stream(),
                        contract.inputs().stream(),
                        (operand, labels) -> operand.isBatched ? Each.concat(batch, labels) : labels)
                .toList();
        return out.contract(
                Each.map(operands, Operand::tensor),
                new OpKind.Contract(inputs, Each.concat(batch, contract.output()), contract.strongZero()));
    }

    /** All rows look up in one table. Their indices are joined along the axis, so that the table is not copied for each. */
    private Tensor lookUp(Tensor table, int axis, Tensor indices, Shape shape) {
        Dim length = shape.dim(axis + 1);
        Tensor full = out.broadcast(indices, indices.shape().with(axis + 1, length));
        List<Integer> order = new ArrayList<>(shape.axes().subList(1, shape.rank()));
        order.add(axis, 0);
        Tensor beside = out.view(
                full,
                Index.Affine.along(Each.map(shape.axes(), order::indexOf)),
                full.shape().select(order));
        Dim all = out.size(SizeOperator.MUL, count, length);
        Tensor joined = out.reshape(beside, full.shape().drop(1).with(axis, all));
        Tensor found = out.add(new OpKind.Gather(axis), table.shape().with(axis, all), table, joined);
        return out.view(out.reshape(found, shape.select(order)), Index.Affine.along(order), shape);
    }
}
