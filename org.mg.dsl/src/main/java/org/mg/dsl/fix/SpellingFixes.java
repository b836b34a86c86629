package org.mg.dsl.fix;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** For text that was pasted from elsewhere, or written as in another language. */
record SpellingFixes(Site site) {
    private static final Pattern TYPE = Pattern.compile("(?<=tensor\\[)[^\\[\\]#\\r\\n]*(?=])");

    /** A comma, or an {@code x} that stands apart or touches a digit or a {@code ?}. */
    private static final Pattern SEPARATOR = Pattern.compile(
            "\\s*[,\u00D7]\\s*|\\s+x\\s+|(?<=[\\w?)])\\s*x\\s*(?=[\\d?])|(?<=[\\d?])\\s*x\\s*(?=[\\p{L}_(])");

    /** A comment, a string in any kind of quotes, or one character. */
    private static final Pattern PIECE = Pattern.compile(
            "#.*|\"[^\"\u201D]*\"|[\"\u201C\u201D]([^\"\u201C\u201D]*)[\"\u201C\u201D]|['\u2018\u2019]([^\"'\u2018\u2019]*)['\u2018\u2019]|;\\s*(?=#|$)|.");

    /** Corrects every type of the statement, which is allowed only one syntax error. */
    Stream<Fix> types() {
        List<Token> tokens = site.analysis().statementTokens(site.span().start());
        if (tokens.isEmpty()) {
            return Stream.empty();
        }
        Span statement = tokens.getFirst().span().to(tokens.getLast().span());
        List<Edit> edits = new ArrayList<>();
        Matcher type = TYPE.matcher(statement.file().text()).region(statement.start(), statement.end());
        while (type.find()) {
            List<String> dimensions =
                    Splitter.on(SEPARATOR).trimResults().omitEmptyStrings().splitToList(type.group());
            String text = dimensions(dimensions);
            if (!text.replace(" ", "").equals(type.group().replace(" ", ""))
                    || site.span().touches(span(type))) {
                edits.add(new Edit(span(type), text));
            }
        }
        return edits.stream()
                .filter(edit -> edit.span().touches(site.span()))
                .map(edit -> new Fix("Write tensor[" + edit.text() + "]", edits, Fix.Kind.SPELLING));
    }

    /** As they stand between a type's brackets. */
    static String dimensions(List<String> dimensions) {
        return String.join(Each.any(dimensions, dimension -> !dimension.matches("\\d+|\\?")) ? " x " : "x", dimensions);
    }

    private Span span(Matcher match) {
        return new Span(site.span().file(), match.start(), match.end());
    }

    /** Corrects the whole line, apart from what its strings and its comment hold. */
    Stream<Fix> characters() {
        SourceFile file = site.span().file();
        int line = file.lineOf(site.span().start());
        List<Edit> edits = new ArrayList<>();
        Matcher piece = PIECE.matcher(file.text()).region(file.lineStart(line), file.lineEnd(line));
        while (piece.find()) {
            String quoted = piece.group(1) != null ? piece.group(1) : piece.group(2);
            String plain =
                    quoted != null ? '"' + quoted + '"' : plain(piece.group(), piece.end() == file.lineEnd(line));
            if (!plain.equals(piece.group())) {
                edits.add(new Edit(span(piece), plain));
            }
        }
        Stream<Fix> pasted = edits.stream()
                .filter(edit -> edit.span().contains(site.span()))
                .map(edit -> new Fix(title(edit.text()), edits, Fix.Kind.SPELLING));
        return site.span().text().equals("\u00D7")
                ? Stream.concat(
                        types(),
                        Stream.of("*", "@").map(sign -> Fix.guess("Write '" + sign + "'", new Edit(site.span(), sign))))
                : pasted;
    }

    private static String plain(String piece, boolean endsLine) {
        int c = piece.codePointAt(0);
        return switch (c) {
            case '\u2212', '\u2010', '\u2011', '\u2013', '\u2014' -> "-";
            case '\u2264' -> "<=";
            case '\u2265' -> ">=";
            case '\u2260' -> "!=";
            case '^' -> "**";
            case ';' -> endsLine ? "" : piece.length() > 1 ? piece.substring(1) : piece;
            default -> Character.isSpaceChar(c) ? " " : Character.getType(c) == Character.FORMAT ? "" : piece;
        };
    }

    private static String title(String plain) {
        if (plain.startsWith("\"")) {
            return "Write plain quotes";
        }
        return plain.isEmpty()
                ? "Remove the character"
                : plain.isBlank() ? "Write a plain space" : "Write '" + plain + "'";
    }

    /** The parser has taken {@code a = ...} for a let already, so that uses of the name draw no error. */
    Stream<Fix> missingLet() {
        return Each.only(Stmt.Let.class, site.statement().stream())
                .filter(let -> Each.any(
                        let.bindings(),
                        binding -> binding.name().span().start() == let.span().start()))
                .map(let -> new Fix("Insert 'let'", List.of(Edit.before(let.span(), "let ")), Fix.Kind.SPELLING));
    }
}
