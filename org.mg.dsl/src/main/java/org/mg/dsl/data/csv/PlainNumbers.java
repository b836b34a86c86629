package org.mg.dsl.data.csv;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** The quick way for the cells that nearly all tables are made of. {@link DecimalMark} reads the others. */
final class PlainNumbers {
    /** Stands for a decimal mark that the file has not shown yet. */
    static final char NO_MARK = '\0';

    /** So many digits are below 2^53. */
    static final int EXACT_DIGITS = 15;

    private PlainNumbers() {}

    /** A sign and digits, perhaps with a fraction after this mark, and an exponent. Anything else gives NaN. */
    static double read(char[] text, int from, int to, char mark) {
        int start = text[from] == '-' ? from + 1 : from;
        int at = start;
        long whole = 0;
        for (; at < to && text[at] >= '0' && text[at] <= '9'; at++) {
            whole = 10 * whole + text[at] - '0';
        }
        if (at == start || at - start > EXACT_DIGITS) {
            return Double.NaN;
        } else if (at == to) {
            return start > from ? -(double) whole : (double) whole;
        } else if (text[at] != mark || text[to - 1] < '0' || text[to - 1] > '9') {
            return Double.NaN;
        }
        for (int i = at + 1; i < to; i++) {
            char next = text[i];
            if ((next < '0' || next > '9') && next != 'e' && next != 'E' && next != '-' && next != '+') {
                return Double.NaN;
            }
        }
        text[at] = '.';
        try {
            return JavaDoubleParser.parseDouble(text, from, to - from);
        } catch (NumberFormatException _) {
            return Double.NaN;
        } finally {
            text[at] = mark;
        }
    }
}
