package org.mg.codegen.passes;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.ViewPatterns;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Rewrites of single ops that change no result. Only small constants are folded: the work belongs to run time. */
record Folding(Builder out, boolean foldsConstants) {
    static final int MAX_ELEMENTS = 64;

    /** An op that gives the same result with less work, or this one. */
    Op simplest(Op op) {
        Optional<Op> simpler = switch (op.kind()) {
            case OpKind.FromSize(Dim size)
            when size.isStatic() -> Optional.of(replace(op, new OpKind.Fill((double) size.value())));
            case OpKind.Elementwise(ScalarFunction function)
            when foldsConstants
                    && function == ScalarFunction.STRONG_MUL
                    && Each.any(op.operands(), this::isOrdinaryNumber) ->
                Optional.of(replace(op, new OpKind.Elementwise(ScalarFunction.MUL), op.operand(0), op.operand(1)));
            case OpKind.View view ->
                overPermutation(op, view).or(() -> ofFilling(op)).or(() -> viewOfConstant(op, view));
            case OpKind.Alias _ ->
                overAlias(op)
                        .or(() -> ofFilling(op))
                        .or(() -> constant(op.operand(0))
                                .map(values -> replace(op, new OpKind.Constant(values)))
                                .filter(_ -> op.result().shape().isStatic()));
            case OpKind.Elementwise(ScalarFunction function)
            when foldsConstants && function.isExact() -> elementwise(op, function);
            default -> Optional.empty();
        };
        return simpler.map(this::simplest).orElse(op);
    }

    /** Such a factor is neither a zero nor anything that a zero must absorb. */
    private boolean isOrdinaryNumber(Tensor tensor) {
        double value = out.filling(tensor).orElse(0);
        return value != 0 && Double.isFinite(value);
    }

    /** The operand that the op's result simply is. */
    Optional<Tensor> asOperand(Op op) {
        Optional<Tensor> candidate = switch (op.kind()) {
            case OpKind.Alias _, OpKind.StopGradient _ -> Optional.of(op.operand(0));
            case OpKind.View(List<Index.Affine> indices)
            when indices.equals(Index.Affine.along(op.result().shape().axes())) -> Optional.of(op.operand(0));
            case OpKind.Elementwise(ScalarFunction function)
            when foldsConstants && function == ScalarFunction.MUL ->
                IntStream.range(0, 2)
                        .filter(i -> out.filling(op.operand(i)).equals(OptionalDouble.of(1)))
                        .mapToObj(i -> op.operand(1 - i))
                        .findFirst();
            default -> Optional.empty();
        };
        return candidate.filter(operand -> operand.shape().equals(op.result().shape()));
    }

    /** {@code transpose(transpose(a))} becomes one view, which then turns out to be {@code a}. */
    private Optional<Op> overPermutation(Op op, OpKind.View view) {
        return out.producer(op.operand(0))
                .flatMap(inner -> ViewPatterns.permutation(inner)
                        .map(loops -> replace(
                                op,
                                new OpKind.View(
                                        loops.stream().map(view.indices()::get).toList()),
                                inner.operand(0))));
    }

    private Optional<Op> overAlias(Op op) {
        return out.producer(op.operand(0))
                .filter(inner -> inner.kind().equals(op.kind()))
                .map(inner -> replace(op, op.kind(), inner.operand(0)));
    }

    private Optional<Op> ofFilling(Op op) {
        return out.filling(op.operand(0)).stream()
                .mapToObj(value -> replace(op, new OpKind.Fill(value)))
                .findFirst();
    }

    private Optional<Op> viewOfConstant(Op op, OpKind.View view) {
        if (!view.indices().stream().allMatch(index -> index.offset().isStatic())) {
            return Optional.empty();
        }
        return constant(op.operand(0))
                .flatMap(values -> tabulate(op, point -> values.get(position(op.operand(0), view.indices(), point))));
    }

    private Optional<Op> elementwise(Op op, ScalarFunction function) {
        List<Tensor> operands = op.operands();
        if (!operands.stream()
                .allMatch(operand ->
                        out.filling(operand).isPresent() || constant(operand).isPresent())) {
            return Optional.empty();
        }
        ToDoubleFunction<long[]> valueAt = point -> function.apply(
                out.element(),
                operands.stream()
                        .mapToDouble(operand -> out.filling(operand)
                                .orElseGet(() -> constant(operand)
                                        .orElseThrow()
                                        .get(position(operand, Index.Affine.stretching(operand.shape()), point))))
                        .toArray());
        return operands.stream().allMatch(operand -> out.filling(operand).isPresent())
                ? Optional.of(replace(op, new OpKind.Fill(valueAt.applyAsDouble(new long[0]))))
                : tabulate(op, valueAt);
    }

    private Optional<ImmutableDoubleArray> constant(Tensor tensor) {
        return foldsConstants
                        && out.producer(tensor).map(Op::kind).orElse(null)
                                instanceof OpKind.Constant(ImmutableDoubleArray values)
                        && values.length() <= MAX_ELEMENTS
                ? Optional.of(values)
                : Optional.empty();
    }

    private Optional<Op> tabulate(Op op, ToDoubleFunction<long[]> valueAt) {
        Shape shape = op.result().shape();
        if (!shape.isStatic() || shape.staticCount() > MAX_ELEMENTS) {
            return Optional.empty();
        }
        DoubleStream values = LongStream.range(0, shape.count().value()).mapToDouble(position -> {
            long[] point = new long[shape.rank()];
            long rest = position;
            for (int axis = shape.rank() - 1; axis >= 0; axis--) {
                point[axis] = rest % shape.dim(axis).value();
                rest /= shape.dim(axis).value();
            }
            return valueAt.applyAsDouble(point);
        });
        return Optional.of(replace(op, new OpKind.Constant(ImmutableDoubleArray.copyOf(values))));
    }

    private static int position(Tensor tensor, List<Index.Affine> indices, long[] point) {
        long position = 0;
        for (int axis = 0; axis < tensor.rank(); axis++) {
            Index.Affine index = indices.get(axis);
            position = position * tensor.dim(axis).value()
                    + index.at(loop -> Dim.of(point[loop])).value();
        }
        return Math.toIntExact(position);
    }

    private Op replace(Op op, OpKind kind, Tensor... operands) {
        return new Op(out.rounded(kind), List.of(operands), op.results(), op.span());
    }
}
