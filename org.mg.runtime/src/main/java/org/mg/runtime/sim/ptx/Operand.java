package org.mg.runtime.sim.ptx;

import java.util.List;

public sealed interface Operand {
    /** A register, variable, label or function. */
    record Name(String text) implements Operand {}

    /** {@code !p} */
    record Negated(Name predicate) implements Operand {}

    /** A constant, of the type in which it is written. */
    record Literal(long raw, Type type) implements Operand {
        /** The bits of this constant where an instruction or a variable wants the given type. */
        public long as(Type wanted) {
            if (wanted.equals(Type.PRED)) {
                return raw == 0 ? 0 : 1;
            }
            if (wanted.isFloat() && !wanted.equals(type)) {
                return wanted.raw(type.isFloat() ? type.real(raw) : (double) raw);
            }
            return raw;
        }
    }

    /** {@code [base+offset]} */
    record Address(Operand base, long offset) implements Operand {}

    /** A vector in braces, a call's list in parentheses, or two destinations with a bar between them. */
    record Group(List<Operand> items) implements Operand {}
}
