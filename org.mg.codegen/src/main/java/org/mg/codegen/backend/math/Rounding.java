package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;

/** Whole numbers from floating-point ones. */
final class Rounding {

    private Rounding() {}

    /** Adding this rounds a number of less than a third its size to a whole one, and leaves that in the sum's low bits. */
    static double toWhole(VectorCode scope) {
        return 1.5 * scope.leastWhole();
    }

    static Real floor(Real x) {
        VectorCode scope = x.scope();
        // Every target that fuses can also round. On the others LLVM would call the C library.
        if (scope.target().hasFusedMultiplyAdd()) {
            return scope.real(scope.code().apply(Opcode.FLOOR, x.val()));
        }
        Real nearest =
                x.abs().plus(scope.leastWhole()).minus(scope.leastWhole()).withSignOf(x);
        return x.abs().lt(scope.leastWhole()).select(nearest.minus(x.lt(nearest).select(1, 0)), x);
    }
}
