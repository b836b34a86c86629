package org.mg.dsl.data.csv;

import com.google.common.base.CharMatcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/**
 * Turns a table as people save it into strict CSV, line by line, so that line numbers stay right. It drops remarks after
 * rows, the padding around quotes, and any quote in a comment that would swallow the next line. Where spaces separate,
 * a run of them becomes one.
 */
final class StrictLines extends Reader {
    /** Excel's way to name the separator. */
    static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[,; \t]*");

    private static final CharMatcher DOS_END_OF_FILE = CharMatcher.is('\u001A');
    private static final Pattern BLANKS = Pattern.compile("[ \t]{2,}|\t");

    private static final int LINES_AFTER_AN_ODD_ONE = 100;

    private final BufferedReader lines;
    private final char separator;
    private long number;
    private long quoteOpenedIn;
    private boolean inQuotes;
    private final char[] chunk = new char[1 << 16];

    /** Strict text that has not been handed out yet. */
    private CharBuffer ready = CharBuffer.allocate(0);

    /** Up to this line, each is looked at by itself. The first may be a declaration. */
    private long carefulUntil = 1;

    StrictLines(BufferedReader lines, Separator separator) {
        this.lines = lines;
        this.separator = separator.character();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (!ready.hasRemaining() && !takePlainLines() && !advance()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, offset, count);
        return count;
    }

    /** Most lines are strict as they are, and it is much quicker to pass those on in bulk. */
    private boolean takePlainLines() throws IOException {
        if (number < carefulUntil || inQuotes || separator == ' ') {
            return false;
        }
        lines.mark(chunk.length);
        char[] text = chunk;
        int count = lines.read(text);
        int end = 0;
        for (int at = 0; at < count; at++) {
            char next = text[at];
            if (next == '\n') {
                end = at + 1;
                number++;
            } else if (next <= '#'
                    && next != ' '
                    && next != '\t'
                    && (next != '\r' || (at + 1 < count && text[at + 1] != '\n'))) {
                carefulUntil = number + LINES_AFTER_AN_ODD_ONE;
                break;
            }
        }
        lines.reset();
        ready = CharBuffer.wrap(text, 0, (int) lines.skip(end));
        return end > 0;
    }

    private boolean advance() throws IOException {
        String next = lines.readLine();
        if (next == null && inQuotes) {
            throw new IOException("line " + quoteOpenedIn + ": a quote is opened and never closed");
        } else if (next == null) {
            return false;
        } else if (next.indexOf('\0') >= 0) {
            throw new IOException("it is a binary file, not text");
        }
        String line = ++number == 1 && DECLARATION.matcher(next).matches()
                ? ""
                : strict(DOS_END_OF_FILE.trimTrailingFrom(next));
        ready = CharBuffer.wrap((line + "\n").toCharArray());
        return true;
    }

    private String strict(String written) {
        String text = inQuotes ? written : Comments.withoutRemark(written);
        text = separator == ' ' ? BLANKS.matcher(text.stripTrailing()).replaceAll(" ") : text;
        if (text.indexOf('"') < 0) {
            return text;
        }
        boolean mayBeComment = !inQuotes;
        quoteOpenedIn = inQuotes ? quoteOpenedIn : number;
        String unpadded = withoutPadding(text);
        if (inQuotes && mayBeComment && Comments.isComment(text.stripLeading())) {
            inQuotes = false;
            return text.replace('"', '\'');
        }
        return unpadded;
    }

    /** A quote opens only at the start of a cell. Whatever follows the closing one in its cell moves inside. */
    private String withoutPadding(String text) {
        StringBuilder result = new StringBuilder(text.length());
        int at = 0;
        while (at <= text.length()) {
            int end = cellEnd(text, at);
            int opening = inQuotes
                    ? at - 1
                    : end - text.substring(at, end).stripLeading().length();
            if (inQuotes || text.startsWith("\"", opening)) {
                int closing = text.indexOf('"', opening + 1);
                while (closing >= 0 && text.startsWith("\"\"", closing)) {
                    closing = text.indexOf('"', closing + 2);
                }
                inQuotes = closing < 0;
                if (inQuotes) {
                    return result.append(text, Math.max(opening, 0), text.length())
                            .toString();
                }
                end = cellEnd(text, closing);
                result.append(text, Math.max(opening, 0), closing)
                        .append(text.substring(closing + 1, end).stripTrailing().replace("\"", "\"\""))
                        .append('"');
            } else {
                result.append(text, at, end);
            }
            result.append(text, end, Math.min(end + 1, text.length()));
            at = end + 1;
        }
        return result.toString();
    }

    private int cellEnd(String text, int from) {
        int next = text.indexOf(separator, from);
        return next < 0 ? text.length() : next;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
