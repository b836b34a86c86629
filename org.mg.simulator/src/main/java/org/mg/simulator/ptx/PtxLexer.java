package org.mg.simulator.ptx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.gpu.DeviceException;

/** PTX text as a stream of words, directives, strings and single signs. At the end the token is empty. */
final class PtxLexer {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:([0-7]{1,3})|(.))");
    private static final char BYTE_ORDER_MARK = 0xfeff;

    private final String text;
    private int position;
    private int line = 1;
    private String token = "";

    PtxLexer(String text) {
        this.text = text;
        next();
    }

    String peek() {
        return token;
    }

    int line() {
        return line;
    }

    String next() {
        String taken = token;
        skipBlanks();
        int start = position;
        position = endOfToken();
        token = text.substring(start, position);
        return taken;
    }

    boolean accept(String expected) {
        boolean found = token.equals(expected);
        if (found) {
            next();
        }
        return found;
    }

    void expect(String expected) {
        if (!accept(expected)) {
            throw unexpected("'" + expected + "'");
        }
    }

    /** Items with commas between them, up to and including the closing sign. */
    <T> List<T> listUntil(String closing, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (!accept(closing)) {
            do {
                items.add(item.get());
            } while (accept(","));
            expect(closing);
        }
        return items;
    }

    void skipPast(String closing) {
        while (!token.isEmpty() && !token.equals(closing)) {
            next();
        }
        expect(closing);
    }

    void skipLine() {
        for (int current = line; line == current && !token.isEmpty(); ) {
            next();
        }
    }

    boolean atNumber() {
        return token.equals("-") || (!token.isEmpty() && Character.isDigit(token.charAt(0)));
    }

    boolean atString() {
        return token.length() > 1 && token.startsWith("\"") && token.endsWith("\"");
    }

    String name() {
        if (token.isEmpty() || atNumber() || !isWordPart(token.charAt(0))) {
            throw unexpected("a name");
        }
        return next();
    }

    /** The text of a string, whose octal escapes are bytes of UTF-8. */
    String string() {
        if (!atString()) {
            throw unexpected("a string");
        }
        String quoted = next();
        String bytes = new String(quoted.substring(1, quoted.length() - 1).getBytes(UTF_8), ISO_8859_1);
        String plain = ESCAPE.matcher(bytes)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 8))));
        return new String(plain.getBytes(ISO_8859_1), UTF_8);
    }

    DeviceException unexpected(String wanted) {
        return PtxModule.refusal(
                line, "expected " + wanted + ", but " + (token.isEmpty() ? "the text ends" : "found '" + token + "'"));
    }

    private void skipBlanks() {
        while (position < text.length()) {
            int end;
            if (at(position) <= ' ' || at(position) == BYTE_ORDER_MARK) {
                end = position + 1;
            } else if (text.startsWith("//", position)) {
                end = after("\n");
            } else if (text.startsWith("/*", position)) {
                end = after("*/");
            } else {
                return;
            }
            for (; position < end; position++) {
                line += at(position) == '\n' ? 1 : 0;
            }
        }
    }

    private int after(String closing) {
        int found = text.indexOf(closing, position + 2);
        return found < 0 ? text.length() : found + closing.length();
    }

    private int endOfToken() {
        char first = at(position);
        int end = position + 1;
        if (first == '"') {
            while (end < text.length() && at(end) != '"') {
                end += at(end) == '\\' ? 2 : 1;
            }
            end++;
        } else if (first == '.') {
            while (isWordPart(at(end))) {
                end++;
            }
        } else if (isWordPart(first)) {
            while (isWordPart(at(end)) || at(end) == '.' || isDoubleColon(end) || isExponentSign(end)) {
                end++;
            }
        }
        return Math.min(end, text.length());
    }

    private boolean isDoubleColon(int index) {
        return at(index) == ':' && (at(index + 1) == ':' || at(index - 1) == ':');
    }

    private boolean isExponentSign(int index) {
        return (at(index) == '-' || at(index) == '+')
                && Character.toLowerCase(at(index - 1)) == 'e'
                && text.substring(position, index - 1).matches("[0-9][0-9.]*");
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : 0;
    }

    private static boolean isWordPart(char c) {
        return (c < 128 && Character.isLetterOrDigit(c)) || c == '_' || c == '$' || c == '%';
    }
}
