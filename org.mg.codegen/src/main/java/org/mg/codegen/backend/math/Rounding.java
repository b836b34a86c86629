package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;

/** Whole numbers from doubles. */
final class Rounding {
    /** Adding this rounds a number below 2^51 to a whole one, and leaves that in the sum's low bits. */
    static final double TO_WHOLE = 0x1.8p52;

    private Rounding() {}

    static Real floor(Real x) {
        VectorCode scope = x.scope();
        // Every target that fuses can also round. On the others LLVM would call the C library.
        if (scope.target().hasFusedMultiplyAdd()) {
            return scope.real(scope.code().apply(Opcode.FLOOR, x.val()));
        }
        Real nearest = x.abs().plus(0x1p52).minus(0x1p52).withSignOf(x);
        return x.abs().lt(0x1p52).select(nearest.minus(x.lt(nearest).select(1, 0)), x);
    }
}
