package org.mg.codegen.mlir.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/**
 * The parser's position in the text, always past blanks and comments. There is no separate lexer, since tokens depend
 * on context: {@code 2x3} is three of them in a type.
 */
final class Cursor {
    static final Pattern WORD = Pattern.compile("[A-Za-z_][\\w$.]*+");

    private static final Pattern INTEGER = Pattern.compile("-?\\d++");
    private static final Pattern TOKEN = Pattern.compile("[%@#^!]?[\\w$.]{1,40}+|->|.", Pattern.DOTALL);
    private static final int MAX_NESTING = 1000;

    private final SourceFile file;
    private final String text;
    private final Matcher matcher;
    private int position;
    private int lastEnd;
    private int depth;

    Cursor(SourceFile file) {
        this.file = file;
        this.text = file.text();
        this.matcher = TOKEN.matcher(text);
        moveTo(0);
    }

    private void moveTo(int end) {
        lastEnd = end;
        position = end;
        boolean inComment = false;
        for (; position < text.length(); position++) {
            char c = text.charAt(position);
            inComment = c != '\n' && c != '\r' && (inComment || text.startsWith("//", position));
            if (!inComment && !Character.isWhitespace(c)) {
                return;
            }
        }
    }

    int position() {
        return position;
    }

    /** From there to the end of the last token taken. */
    Span since(int start) {
        return new Span(file, start, Math.max(start, lastEnd));
    }

    boolean atEnd() {
        return position == text.length();
    }

    /** A token that ends in a letter is not the start of a longer word. */
    boolean sees(String token) {
        int end = position + token.length();
        return text.startsWith(token, position)
                && !(Character.isLetter(token.charAt(token.length() - 1))
                        && end < text.length()
                        && (Character.isLetterOrDigit(text.charAt(end)) || "_$.".indexOf(text.charAt(end)) >= 0));
    }

    boolean accept(String token) {
        boolean found = sees(token);
        if (found) {
            moveTo(position + token.length());
        }
        return found;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw expected("'" + token + "'");
        }
    }

    boolean sees(Pattern token) {
        return matcher.usePattern(token).region(position, text.length()).lookingAt();
    }

    Optional<String> accept(Pattern token) {
        if (!sees(token)) {
            return Optional.empty();
        }
        String found = matcher.group();
        moveTo(matcher.end());
        return Optional.of(found);
    }

    String expect(Pattern token, String what) {
        return accept(token).orElseThrow(() -> expected(what));
    }

    long integer() {
        int start = position;
        return whole(start, expect(INTEGER, "a whole number"));
    }

    long whole(int start, String digits) {
        Long value = digits.startsWith("0x") ? Longs.tryParse(digits.substring(2), 16) : Longs.tryParse(digits);
        if (value == null || value <= -(1L << 62) || value >= 1L << 62) {
            throw new MlirException(Problem.LIMIT, since(start), "this number is past the limit of 2^62");
        }
        return value;
    }

    /** A name that is bare or in quotes. */
    String name() {
        return sees("\"") ? string() : expect(WORD, "a name");
    }

    String string() {
        int start = position;
        if (!sees("\"")) {
            throw expected("a string");
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = start + 1;
        while (!text.startsWith("\"", at)) {
            if (at == text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r') {
                throw new MlirException(Problem.SYNTAX, new Span(file, start, at), "this string is not closed");
            } else if (text.charAt(at) == '\\') {
                at = escape(at, bytes);
            } else {
                String character = Character.toString(text.codePointAt(at));
                bytes.writeBytes(character.getBytes(UTF_8));
                at += character.length();
            }
        }
        moveTo(at + 1);
        return bytes.toString(UTF_8);
    }

    private int escape(int at, ByteArrayOutputStream bytes) {
        String next = text.substring(at + 1, Math.min(at + 3, text.length()));
        if (next.equals("00")) {
            throw new MlirException(Problem.SYNTAX, new Span(file, at, at + 3), "a string cannot hold a zero byte");
        } else if (next.length() == 2 && next.chars().allMatch(HexFormat::isHexDigit)) {
            bytes.write(HexFormat.fromHexDigits(next));
            return at + 3;
        }
        int known = next.isEmpty() ? -1 : "\"\\nt".indexOf(next.charAt(0));
        if (known < 0) {
            throw new MlirException(Problem.SYNTAX, new Span(file, at, at + 1), "unknown escape in a string");
        }
        bytes.write("\"\\\n\t".charAt(known));
        return at + 2;
    }

    /** What stands between these brackets, on one line. */
    String bracketed(String open, String close) {
        expect(open);
        StringBuilder inside = new StringBuilder();
        for (int level = 1; ; ) {
            level += sees(open) ? 1 : sees(close) ? -1 : 0;
            if (level == 0) {
                expect(close);
                return inside.toString();
            }
            inside.append(position > lastEnd && !inside.isEmpty() ? " " : "")
                    .append(sees("\"") ? AttributeSpelling.quoted(string()) : expect(TOKEN, "'" + close + "'"));
        }
    }

    /** One or more, apart by commas. */
    <T> List<T> separated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    <T> List<T> list(String open, Supplier<T> item, String close) {
        expect(open);
        List<T> items = sees(close) ? List.of() : nested(() -> separated(item));
        expect(close);
        return items;
    }

    <T> T nested(Supplier<T> part) {
        if (++depth > MAX_NESTING) {
            throw new MlirException(
                    Problem.LIMIT, since(position), "this is past the limit of 1,000 levels of nesting");
        }
        T result = part.get();
        depth--;
        return result;
    }

    MlirException expected(String what) {
        if (!sees(TOKEN)) {
            return error(lastEnd, "expected " + what + ", found the end of the file");
        }
        Span found = new Span(file, position, matcher.end());
        return new MlirException(Problem.SYNTAX, found, "expected " + what + ", found '" + found.text() + "'");
    }

    MlirException error(int start, String message) {
        return new MlirException(Problem.SYNTAX, since(start), message);
    }
}
