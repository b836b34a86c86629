package org.mg.codegen.backend.host;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/**
 * One 64-bit argument of a kernel: a value of the host code plus a constant. The constant is an offset in elements for
 * a pointer, and the bits for a float.
 */
record Word(Val base, long addend) {
    static Word of(Val value) {
        return switch (value) {
            case Val.Whole(long whole, Type _) -> new Word(Val.of(0), whole);
            case Val.Real(double real, Type _) -> new Word(Val.of(0), Double.doubleToRawLongBits(real));
            case Val.Register _, Val.Global _ -> new Word(value, 0);
        };
    }

    boolean isPointer() {
        return base.type().equals(Type.POINTER);
    }

    Val value(Code code) {
        return isPointer() ? code.element(base, addend) : code.add(base, Val.of(addend));
    }
}
