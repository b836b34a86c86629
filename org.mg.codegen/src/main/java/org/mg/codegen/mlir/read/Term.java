package org.mg.codegen.mlir.read;

import java.util.BitSet;
import java.util.List;
import org.mg.codegen.ir.Generic;
import org.mg.dsl.program.ScalarFunction;

/** A value in a payload. Terms share their parts, so they are told apart by identity. */
sealed interface Term {
    /** The element of the operand at this position. */
    record Element(int operand) implements Term {}

    /** A number, a position, or a number from outside the payload. */
    record Given(Generic.Source source) implements Term {}

    /** Holds the operands that it depends on, so that nobody has to walk a long payload for them. */
    record Applied(ScalarFunction function, List<Term> arguments, BitSet operands) implements Term {}

    static Term of(ScalarFunction function, List<Term> arguments) {
        BitSet operands = new BitSet();
        arguments.forEach(argument -> operands.or(argument.operands()));
        return new Applied(function, arguments, operands);
    }

    static Term number(double value) {
        return new Given(new Generic.Literal(value));
    }

    default BitSet operands() {
        BitSet operands = new BitSet();
        if (this instanceof Element(int operand)) {
            operands.set(operand);
        }
        return operands;
    }
}
