package org.mg.simulator.ptx;

import java.util.List;

public sealed interface PtxOperand {
    /** A register, variable, label or function. */
    record Name(String text) implements PtxOperand {}

    /** {@code !p} */
    record Negated(Name predicate) implements PtxOperand {}

    /** A constant, of the type in which it is written. */
    record Literal(long raw, PtxType type) implements PtxOperand {
        /** The bits of this constant where an instruction or a variable wants the given type. */
        public long as(PtxType wanted) {
            if (wanted.equals(PtxType.PRED)) {
                return raw == 0 ? 0 : 1;
            }
            if (wanted.isFloat() && !wanted.equals(type)) {
                return wanted.raw(type.isFloat() ? type.real(raw) : (double) raw);
            }
            return raw;
        }
    }

    /** {@code [base+offset]} */
    record Address(PtxOperand base, long offset) implements PtxOperand {}

    /** A vector in braces, a call's list in parentheses, or two destinations with a bar between them. */
    record Group(List<PtxOperand> items) implements PtxOperand {}
}
