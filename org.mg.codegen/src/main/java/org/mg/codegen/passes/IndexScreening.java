package org.mg.codegen.passes;

import java.util.List;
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

/**
 * Adds a kernel that reduces a bounds check of many indices to one number, so that the host fetches that from the GPU
 * and not all the indices.
 */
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
        if (op.kind() instanceof OpKind.CheckWhole check
                && !isSmall(op.operand(0).shape())) {
            Op copy = copy(op);
            Tensor indices = copy.operand(0);
            Tensor verdict = verdict(indices, size(check.low()), size(check.high()));
            out.add(copy.kind(), List.of(indices, verdict), List.of());
        } else {
            super.rewrite(op);
        }
    }

    private static boolean isSmall(Shape shape) {
        return shape.isStatic() && shape.staticCount() <= MAX_FETCHED;
    }

    private Tensor verdict(Tensor indices, Dim low, Dim high) {
        Tensor inRange = out.apply(
                ScalarFunction.MUL,
                out.apply(ScalarFunction.GE, indices, out.add(new OpKind.FromSize(low), Shape.SCALAR)),
                out.apply(ScalarFunction.LT, indices, out.add(new OpKind.FromSize(high), Shape.SCALAR)));
        Tensor whole = out.apply(ScalarFunction.EQ, indices, out.apply(ScalarFunction.FLOOR, indices));
        return out.reduce(Reduction.MIN, indices.shape().axes(), out.apply(ScalarFunction.MUL, inRange, whole));
    }
}
