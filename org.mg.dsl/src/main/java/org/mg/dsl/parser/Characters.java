package org.mg.dsl.parser;

/** The shapes of the simple tokens. Each method takes an offset and gives the offset after what it matched. */
final class Characters {
    private Characters() {}

    /** The character there, or 0 past the end. */
    static char at(String text, int offset) {
        return offset < text.length() ? text.charAt(offset) : 0;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r';
    }

    static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\f';
    }

    /** By code point, since a letter outside the Basic Multilingual Plane takes two chars. */
    static boolean startsName(String text, int offset) {
        return at(text, offset) == '_' || (offset < text.length() && Character.isLetter(text.codePointAt(offset)));
    }

    static int name(String text, int from) {
        int end = from;
        while (startsName(text, end) || isDigit(at(text, end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    static int number(String text, int from) {
        int end = digits(text, from);
        if (at(text, end) == '.' && (end > from || isDigit(at(text, end + 1)))) {
            end = digits(text, end + 1);
        }
        if (end > from && (at(text, end) == 'e' || at(text, end) == 'E')) {
            int exponent = end + (at(text, end + 1) == '+' || at(text, end + 1) == '-' ? 2 : 1);
            return isDigit(at(text, exponent)) ? digits(text, exponent) : end;
        }
        return end;
    }

    static int blanks(String text, int from) {
        int end = from;
        while (isBlank(at(text, end))) {
            end++;
        }
        return end;
    }

    static int restOfLine(String text, int from) {
        int end = from;
        while (end < text.length() && !isLineBreak(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Blanks, comments and line breaks. */
    static int layout(String text, int from) {
        int end = from;
        for (char c = at(text, end); isBlank(c) || isLineBreak(c) || c == '#'; c = at(text, end)) {
            end = c == '#' ? restOfLine(text, end) : end + 1;
        }
        return end;
    }

    private static int digits(String text, int from) {
        int end = from;
        while (isDigit(at(text, end))) {
            end++;
        }
        return end;
    }
}
