package org.mg.codegen.backend.host;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;

/** A tensor's elements in the host's memory, for the runtime to read. */
record Elements(Val address, ElementType element) {
    /** As an {@code mgrt_type}. */
    Val type() {
        return Val.of(element.bytes());
    }

    /** As an f64. */
    Val first(Code code) {
        return code.resize(code.load(Type.of(element), address), Type.F64);
    }
}
