package org.mg.codegen.backend.math;

import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;

/** A truth value in each lane. */
record Mask(VectorCode scope, Val val) {
    Mask and(Mask other) {
        return new Mask(scope, scope.code().and(val, other.val));
    }

    Mask or(Mask other) {
        return new Mask(scope, scope.code().or(val, other.val));
    }

    Mask xor(Mask other) {
        return new Mask(scope, scope.code().apply(Opcode.XOR, val, other.val));
    }

    Real select(Real then, Real otherwise) {
        return scope.real(scope.code().select(val, then.val(), otherwise.val()));
    }

    Real select(double then, Real otherwise) {
        return select(scope.real(then), otherwise);
    }

    Real select(double then, double otherwise) {
        return select(then, scope.real(otherwise));
    }

    Val any() {
        return scope.code().any(val);
    }
}
