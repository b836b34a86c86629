package org.mg.dsl.syntax;

import org.mg.dsl.source.Span;

/** A word, a sign or a comment, for tools that must work where the text does not parse. */
public record Token(Kind kind, Span span) {
    public enum Kind {
        NAME,
        NUMBER,
        /** A whole literal of plain numbers. */
        TABLE,
        /** A whole string, or the text of an f-string up to its next value. */
        STRING,
        KEYWORD,
        /** The {@code x} between two dimensions. */
        BY,
        SIGN,
        /** A brace of a block. Those of a record are signs. */
        BLOCK,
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

    public boolean opensBlock() {
        return kind == Kind.BLOCK && text().equals("{");
    }

    public boolean closesBlock() {
        return kind == Kind.BLOCK && text().equals("}");
    }

    public boolean opens() {
        return is("(") || is("[") || is("{");
    }

    public boolean closes() {
        return is(")") || is("]") || is("}");
    }

    /** Whether it is text of an f-string that a value follows. */
    public boolean opensHole() {
        return kind == Kind.STRING && text().endsWith("{");
    }

    public boolean closesHole() {
        return kind == Kind.STRING && (text().startsWith(":") || text().startsWith("}"));
    }

    public boolean endsOperand() {
        return switch (kind) {
            case NAME, NUMBER, TABLE -> true;
            case STRING -> !opensHole();
            default -> closes() || is("?");
        };
    }
}
