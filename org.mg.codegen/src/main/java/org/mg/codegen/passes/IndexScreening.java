package org.mg.codegen.passes;

import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** Adds a kernel that reduces a check of many elements to one number, so that the host fetches that from the GPU. The check itself runs only if that shows a failure. */
public final class IndexScreening extends Rewriter {
    /** So few come across about as fast as one, and then no kernel is needed. */
    private static final int MAX_FETCHED = 512;

    private IndexScreening(Builder out) {
        super(out);
    }

    public static Program run(Program program) {
        return program.rewrite(IndexScreening::new);
    }

    @Override
    protected void rewrite(Op op) {
        Optional<Tensor> passes = switch (op.kind()) {
            case OpKind.CheckWhole check
            when !isSmall(op.operand(0).shape()) ->
                Optional.of(areIndices(checked(op), size(check.low()), size(check.high())));
            case OpKind.Assert _
            when !isSmall(op.operand(0).shape()) ->
                Optional.of(out.apply(ScalarFunction.GT, out.apply(ScalarFunction.ABS, checked(op)), out.number(0)));
            default -> Optional.empty();
        };
        passes.ifPresentOrElse(
                each -> {
                    Tensor all =
                            out.reshape(out.reduce(Reduction.MIN, each.shape().axes(), each), Shape.SCALAR);
                    out.branch(out.holds(all), List::of, () -> {
                        super.rewrite(op);
                        return List.of();
                    });
                },
                () -> super.rewrite(op));
    }

    private Tensor checked(Op op) {
        return tensors(op.operands()).getFirst();
    }

    private static boolean isSmall(Shape shape) {
        return shape.isStatic() && shape.staticCount() <= MAX_FETCHED;
    }

    private Tensor areIndices(Tensor indices, Dim low, Dim high) {
        Tensor inRange = out.apply(
                ScalarFunction.MUL,
                out.apply(ScalarFunction.GE, indices, out.fromSize(low)),
                out.apply(ScalarFunction.LT, indices, out.fromSize(high)));
        double limit = (double) out.element().wholeLimit();
        if (high.upperBound() > limit) {
            inRange = out.apply(ScalarFunction.MUL, inRange, out.apply(ScalarFunction.LT, indices, out.number(limit)));
        }
        Tensor whole = out.apply(ScalarFunction.EQ, indices, out.apply(ScalarFunction.FLOOR, indices));
        return out.apply(ScalarFunction.MUL, inRange, whole);
    }
}
