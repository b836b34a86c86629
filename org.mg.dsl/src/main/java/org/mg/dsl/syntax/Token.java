package org.mg.dsl.syntax;

import org.mg.dsl.source.Span;

/** A word, a sign or a comment, for tools that must work where the text does not parse. */
public record Token(Kind kind, Span span) {
    public enum Kind {
        NAME,
        NUMBER,
        /** A whole literal of plain numbers. */
        TABLE,
        STRING,
        KEYWORD,
        /** The {@code x} between two dimensions. */
        BY,
        SIGN,
        COMMENT,
        /** Of a statement. */
        END,
        INVALID
    }

    public String text() {
        return span.text();
    }

    /** Whether it is this sign or keyword. */
    public boolean is(String spelling) {
        return (kind == Kind.SIGN || kind == Kind.KEYWORD)
                && span.length() == spelling.length()
                && span.file().text().startsWith(spelling, span.start());
    }

    public boolean opens() {
        return is("(") || is("[");
    }

    public boolean closes() {
        return is(")") || is("]");
    }

    public boolean endsOperand() {
        return switch (kind) {
            case NAME, NUMBER, TABLE, STRING -> true;
            default -> closes() || is("?");
        };
    }
}
