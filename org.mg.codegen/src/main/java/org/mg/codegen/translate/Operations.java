package org.mg.codegen.translate;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Lowers each of the language's operations to the IR's smaller set. */
record Operations(Builder out, boolean strictFp, boolean mapsTables) {
    private static final long MAX_EMBEDDED = 1L << 27;

    Tensor translate(Operation operation, List<Tensor> operands, Shape shape) {
        return switch (operation) {
            case Operation.Literal(var values) -> out.add(new OpKind.Constant(values), shape);
            case Operation.Stored(StoredTable table) ->
                out.add(mapsTables ? new OpKind.Mapped(table.values()) : embedded(table), shape);
            case Operation.Fill(double value) -> out.fill(value, shape);
            case Operation.FromSize(Dim size) ->
                size.isStatic() ? out.number((double) size.value()) : out.add(new OpKind.FromSize(size), shape);
            case Operation.Setting(var parameter) -> out.add(new OpKind.Setting(parameter), shape);
            case Operation.Iota(int axis) -> out.iota(axis, shape);
            case Operation.Eye _ -> out.apply(EQ, out.iota(0, shape), out.iota(1, shape));
            case Operation.Exact(Operation number)
            when out.element() == ElementType.F64 -> translate(number, operands, shape);
            case Operation.Exact(Operation number) ->
                out.add(
                        new OpKind.Exact(
                                number instanceof Operation.Fill(double value)
                                        ? new OpKind.Fill(value)
                                        : new OpKind.FromSize(((Operation.FromSize) number).size())),
                        shape);
            case Operation.Epsilon _ -> out.number(out.element().epsilon());
            case Operation.Random(var draw, var seed) ->
                out.add(new OpKind.Random(draw, seed), operands, List.of(shape)).getFirst();
            case Operation.Respell _ -> out.respell(operands.getFirst(), shape);
            case Operation.StopGradient _ -> out.add(new OpKind.StopGradient(), shape, operands.getFirst());
            case Operation.Elementwise(var function) ->
                out.add(new OpKind.Elementwise(function), operands, List.of(shape))
                        .getFirst();
            // Even a sum of one term starts from +0.
            case Operation.Reduce(var reduction, var axes)
            when reduction == Reduction.SUM && axes.isEmpty() -> out.apply(ADD, out.number(0), operands.getFirst());
            case Operation.Reduce(var reduction, var axes) ->
                out.reshape(out.reduce(reduction, axes, operands.getFirst()), shape);
            case Operation.ArgReduce(var reduction, int axis) -> argReduce(reduction, axis, operands.getFirst());
            case Operation.Einsum einsum -> new Einsums(out, strictFp).translate(einsum, operands);
            case Operation.Reshape _ -> out.reshape(operands.getFirst(), shape);
            case Operation.Permute(var axes) ->
                out.view(operands.getFirst(), Index.Affine.along(Each.map(shape.axes(), axes::indexOf)), shape);
            case Operation.Broadcast _ -> out.broadcast(operands.getFirst(), shape);
            case Operation.Stack _ -> new Stacks(out).of(operands, shape);
            case Operation.Concat(int axis) -> concat(operands, axis, shape);
            case Operation.Slice(var cuts) -> slice(operands.getFirst(), cuts, shape);
            case Operation.Windows(long stride) -> windows(operands.getFirst(), stride, shape);
            case Operation.Put(Dim index) -> out.putRow(operands.get(0), index, operands.get(1));
            case Operation.Take _ -> take(operands.get(0), operands.get(1), shape);
            case Operation.TakeAlong(int axis) ->
                out.add(new OpKind.Gather(axis), shape, operands.get(0), operands.get(1));
            case Operation.ScatterAdd _ -> scatterAdd(operands.get(0), operands.get(1), operands.get(2));
            case Operation.OneHot _ ->
                out.apply(
                        EQ,
                        out.reshape(operands.getFirst(), shape.with(shape.rank() - 1, Dim.ONE)),
                        out.iota(shape.rank() - 1, shape));
        };
    }

    private OpKind embedded(StoredTable table) {
        if (table.count() > MAX_EMBEDDED) {
            throw new LimitException(out.span(), "this table is too large to be built in: the limit is 2^27 values")
                    .hint("mgc run has no such limit; for an executable or a library, save it as .npy");
        }
        return new OpKind.Constant(table.read());
    }

    /** The least index that holds the extreme. When that is NaN, only the NaNs match. */
    private Tensor argReduce(Reduction reduction, int axis, Tensor source) {
        Tensor values = out.add(new OpKind.StopGradient(), source.shape(), source);
        Tensor extreme = out.reduce(reduction, List.of(axis), values);
        Tensor matches = out.apply(ADD, out.apply(EQ, values, extreme), out.apply(NE, values, values));
        Tensor indices =
                out.apply(WHERE, matches, out.iota(axis, values.shape()), out.number(Double.POSITIVE_INFINITY));
        return out.reduce(Reduction.MIN, List.of(axis), indices);
    }

    private Tensor concat(List<Tensor> parts, int axis, Shape shape) {
        Tensor joined = out.add(new OpKind.Empty(), shape);
        Dim start = Dim.ZERO;
        for (Tensor part : parts) {
            List<Index.Affine> indices = new ArrayList<>(Index.Affine.along(shape.axes()));
            indices.set(axis, Index.Affine.along(axis, start));
            joined = out.update(joined, List.copyOf(indices), part, false);
            start = out.size(SizeOperator.ADD, start, part.dim(axis));
        }
        return joined;
    }

    private Tensor slice(Tensor source, List<Operation.Cut> cuts, Shape shape) {
        List<Index.Affine> indices = new ArrayList<>();
        int kept = 0;
        for (Operation.Cut cut : cuts) {
            indices.add(
                    cut.isRange()
                            ? new Index.Affine(List.of(new Index.Term(kept++, cut.step())), cut.start())
                            : Index.Affine.fixed(cut.start()));
        }
        return out.view(source, List.copyOf(indices), shape);
    }

    private Tensor take(Tensor table, Tensor indices, Shape shape) {
        Tensor column = asColumn(indices, table);
        return out.reshape(out.add(new OpKind.Gather(0), table.shape().with(0, column.dim(0)), table, column), shape);
    }

    private Tensor scatterAdd(Tensor table, Tensor indices, Tensor rows) {
        Tensor column = asColumn(indices, table);
        return out.add(
                new OpKind.Scatter(0),
                table.shape(),
                table,
                column,
                out.reshape(rows, table.shape().with(0, column.dim(0))));
    }

    /** All the indices along the first axis, with the rank of the table. */
    private Tensor asColumn(Tensor indices, Tensor table) {
        return out.reshape(
                indices, table.shape().map(_ -> Dim.ONE).with(0, indices.shape().count()));
    }

    private Tensor windows(Tensor source, long stride, Shape shape) {
        int channels = source.rank() - 1;
        return out.view(
                source,
                Each.map(
                        source.shape().axes(),
                        axis -> axis == 0
                                ? Index.Affine.along(0)
                                : axis == channels
                                        ? Index.Affine.along(shape.rank() - 1)
                                        : Index.Affine.window(2 * axis - 1, stride)),
                shape);
    }
}
