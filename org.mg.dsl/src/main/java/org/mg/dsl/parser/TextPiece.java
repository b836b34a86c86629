package org.mg.dsl.parser;

/**
 * The text of an f-string from its start or from the end of a value, up to the next value or its own end.
 *
 * @param format that of the value before it
 * @param text with doubled braces made single
 * @param end the offset after it
 */
record TextPiece(String format, String text, Ending ending, int end) {
    enum Ending {
        HOLE,
        QUOTE,
        LONE_BRACE,
        END_OF_LINE
    }

    /** Of the piece that starts at {@code f"}, or at the colon or the brace after a value. */
    static TextPiece at(String source, int start) {
        int from = start + 2;
        String format = "";
        if (source.charAt(start) != 'f') {
            int brace = start;
            while (!endsLine(source, brace) && source.charAt(brace) != '}') {
                brace++;
            }
            if (endsLine(source, brace)) {
                return new TextPiece("", "", Ending.END_OF_LINE, brace);
            }
            format = source.substring(Math.min(start + 1, brace), brace);
            from = brace + 1;
        }
        StringBuilder text = new StringBuilder();
        int at = from;
        for (; !endsLine(source, at); at++) {
            char c = source.charAt(at);
            if ((c == '{' || c == '}') && Characters.at(source, at + 1) == c) {
                at++;
            } else if (c == '{' || c == '}' || c == '"') {
                Ending ending = c == '{' ? Ending.HOLE : c == '"' ? Ending.QUOTE : Ending.LONE_BRACE;
                return new TextPiece(format, text.toString(), ending, at + 1);
            }
            text.append(c);
        }
        return new TextPiece(format, "", Ending.END_OF_LINE, at);
    }

    private static boolean endsLine(String source, int offset) {
        return offset >= source.length() || Characters.isLineBreak(source.charAt(offset));
    }
}
