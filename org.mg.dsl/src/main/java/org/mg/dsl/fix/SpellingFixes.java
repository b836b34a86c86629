package org.mg.dsl.fix;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.query.Brackets;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** For text that was pasted from elsewhere, or written as in another language. */
record SpellingFixes(Site site) {
    /** A comment, a string in any kind of quotes, or one character. */
    private static final Pattern PIECE = Pattern.compile(
            "#.*|\"[^\"\u201D]*\"|[\"\u201C\u201D]([^\"\u201C\u201D]*)[\"\u201C\u201D]|(?<![\\w)\\]])['\u2018\u2019]([^\"'\u2018\u2019]*)['\u2018\u2019]|;\\s*(?=#|$)|.");

    private static final Pattern FOREIGN_WORD = Pattern.compile("elif\\b|&&?|\\|\\|?|[!~]");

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
            String plain = quoted != null
                    ? '"' + quoted + '"'
                    : piece.group().startsWith(";") ? semicolon(span(piece)) : plain(piece.group());
            if (!plain.equals(piece.group())) {
                edits.add(new Edit(span(piece), plain));
            }
        }
        if (site.span().text().equals("\u00D7")) {
            List<Fix> inType = new TypeFixes(site).separators().toList();
            return inType.isEmpty()
                    ? Stream.of("*", "@").map(sign -> Fix.guess("Write '" + sign + "'", new Edit(site.span(), sign)))
                    : inType.stream();
        }
        return edits.stream()
                .filter(edit -> edit.span().touches(site.span()))
                .limit(1)
                .map(edit -> new Fix(title(edit.text()), edits, Fix.Kind.SPELLING));
    }

    /** Only one that ends a statement can go. Inside brackets it may have been meant to end a row. */
    private String semicolon(Span piece) {
        List<Token> tokens = site.analysis().statementTokens(piece.start());
        boolean endsStatement = !tokens.isEmpty()
                && tokens.getLast().span().start() == piece.start()
                && Brackets.open(tokens).isEmpty();
        return endsStatement ? piece.text().substring(1) : piece.text();
    }

    private static String plain(String piece) {
        int c = piece.codePointAt(0);
        return switch (c) {
            case '\u2212', '\u2010', '\u2011', '\u2013', '\u2014' -> "-";
            case '\u2264' -> "<=";
            case '\u2265' -> ">=";
            case '\u2260' -> "!=";
            case '^' -> "**";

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

    /** NumPy's {@code &} and {@code |} bind more tightly than our words, so these are guesses. */
    Stream<Fix> foreignWord() {
        SourceFile file = site.span().file();
        Matcher found = FOREIGN_WORD
                .matcher(file.text())
                .region(site.span().start(), file.text().length());
        if (!found.lookingAt()) {
            return Stream.empty();
        }
        Span span = span(found);
        String word = switch (found.group().charAt(0)) {
            case '&' -> "and";
            case '|' -> "or";
            case '!', '~' -> "not";
            default -> "else if";
        };
        boolean followsBlank = span.start() == 0 || " \t(".indexOf(file.text().charAt(span.start() - 1)) >= 0;
        String text = (followsBlank ? "" : " ") + word + (file.text().startsWith(" ", span.end()) ? "" : " ");
        return Stream.of(new Fix(
                "Write '" + word + "'",
                List.of(new Edit(span, text)),
                found.group().equals("elif") ? Fix.Kind.SPELLING : Fix.Kind.GUESS));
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
