package org.mg.simulator.ptx;

import java.util.List;
import java.util.Locale;
import org.mg.simulator.ptx.PtxOperand.Literal;
import org.mg.simulator.ptx.PtxOperand.Name;

record OperandParser(PtxLexer tokens) {
    PtxOperand operand() {
        if (tokens.accept("{")) {
            return new PtxOperand.Group(tokens.listUntil("}", this::single));
        }
        if (tokens.accept("(")) {
            return new PtxOperand.Group(tokens.listUntil(")", this::single));
        }
        if (tokens.accept("[")) {
            PtxOperand base = single();
            long offset =
                    tokens.accept("+") || tokens.peek().equals("-") ? literal().raw() : 0;
            tokens.expect("]");
            return new PtxOperand.Address(base, offset);
        }
        PtxOperand first = single();
        return tokens.accept("|") ? new PtxOperand.Group(List.of(first, single())) : first;
    }

    PtxOperand single() {
        if (tokens.accept("!")) {
            return new PtxOperand.Negated(new Name(tokens.name()));
        }
        return tokens.atNumber() ? literal() : new Name(tokens.name());
    }

    /** A size, a count or a line number. */
    int natural() {
        int line = tokens.line();
        long value = literal().raw();
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw PtxModule.refusal(line, value + " is out of range here");
        }
        return (int) value;
    }

    Literal literal() {
        boolean negative = tokens.accept("-");
        Literal literal;
        try {
            literal = magnitude(tokens.peek().toLowerCase(Locale.ROOT));
        } catch (NumberFormatException e) {
            throw tokens.unexpected("a number");
        }
        tokens.next();
        if (!negative) {
            return literal;
        }
        PtxType type = literal.type();
        return new Literal(type.isFloat() ? literal.raw() ^ (1L << (type.bits() - 1)) : -literal.raw(), type);
    }

    private static Literal magnitude(String text) {
        if (text.startsWith("0d") || text.startsWith("0f")) {
            return new Literal(
                    Long.parseUnsignedLong(text.substring(2), 16), text.startsWith("0d") ? PtxType.F64 : PtxType.F32);
        }
        String digits = text.endsWith("u") ? text.substring(0, text.length() - 1) : text;
        if (digits.startsWith("0x") || digits.startsWith("0b")) {
            return new Literal(
                    Long.parseUnsignedLong(digits.substring(2), digits.startsWith("0x") ? 16 : 2), PtxType.B64);
        }
        if (text.contains(".") || text.contains("e")) {
            return new Literal(PtxType.F64.raw(Double.parseDouble(text)), PtxType.F64);
        }
        return new Literal(Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10), PtxType.B64);
    }
}
