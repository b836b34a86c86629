package org.mg.dsl.parser;

/**
 * A token of the scanner.
 *
 * @param kind a keyword or a sign as it is spelled, or the name of a terminal rule in capitals
 * @param statement counts the statements before this token; each is allowed one syntax error
 */
record Lexeme(String kind, int start, int end, int statement) {
    static final String ID = "ID";
    static final String NUMBER = "NUMBER";
    static final String NUMBERS = "NUMBERS";
    static final String QUOTED = "QUOTED";
    static final String RECORD_START = "RECORD_START";
    static final String RECORD_END = "RECORD_END";
    static final String TEXT_WHOLE = "TEXT_WHOLE";
    static final String TEXT_START = "TEXT_START";
    static final String TEXT_MIDDLE = "TEXT_MIDDLE";
    static final String TEXT_END = "TEXT_END";
    static final String BLANK = "BLANK";
    static final String COMMENT = "COMMENT";
    static final String END = "END";
    static final String STRAY = "STRAY";
    static final String INVALID = "INVALID";

    boolean isHidden() {
        return kind.equals(BLANK) || kind.equals(COMMENT);
    }

    static boolean endsOperand(String kind) {
        return switch (kind) {
            case ID, NUMBER, NUMBERS, QUOTED, TEXT_WHOLE, TEXT_END, RECORD_END, ")", "]", "?" -> true;
            default -> false;
        };
    }
}
