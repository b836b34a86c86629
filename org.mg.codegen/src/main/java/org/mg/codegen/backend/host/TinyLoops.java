package org.mg.codegen.backend.host;

import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;

/**
 * Finds the loops whose kernels are so small that calling them would cost more than their arithmetic, as in the solver of a
 * small ODE. Such a loop becomes one routine with its kernels inlined, and with its tiny tensors on the stack, from where
 * LLVM moves them to registers.
 */
final class TinyLoops {
    private static final double MAX_ELEMENTS = 64;
    private static final double MAX_POINTS = 256;

    /** LLVM's time grows faster than the routine. */
    private static final int MAX_KERNELS = 160;

    /** A shorter loop does not repay compiling each of its kernels for itself. */
    private static final double MIN_TRIPS = 16;

    private TinyLoops() {}

    static boolean isTiny(Tensor tensor) {
        return tensor.shape().isStatic() && tensor.shape().staticCount() <= MAX_ELEMENTS;
    }

    static boolean matches(OpKind.Repeat loop) {
        if (loop.count().upperBound() < MIN_TRIPS || loop.body().has(op -> !suits(op))) {
            return false;
        }
        int[] kernels = {0};
        loop.body().walk(op -> kernels[0] += op.kind() instanceof Kernel ? 1 : 0);
        return kernels[0] > 0 && kernels[0] <= MAX_KERNELS;
    }

    /** Inside, a tensor must be on the stack just if its shape is tiny. */
    private static boolean suits(Op op) {
        return switch (op.kind()) {
            case Kernel kernel ->
                kernel.stages().stream()
                        .map(stage -> new Shape(stage.extents()))
                        .allMatch(points -> points.isStatic() && points.staticCount() <= MAX_POINTS);
            case OpKind.Alias _ -> isTiny(op.result()) == isTiny(op.operand(0));
            case OpKind.If choice -> choice.sizes().isEmpty();
            case OpKind.Repeat _, OpKind.Given _, OpKind.Empty _, OpKind.Exact _ -> true;
            case OpKind.Effect _ -> op.results().isEmpty();
            case OpKind.Call _, OpKind.Apply _, OpKind.Arithmetic _, OpKind.Mapping _ -> false;
        };
    }
}
