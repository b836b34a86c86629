package org.mg.dsl.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * Puts indentation, spaces and omitted commas right. Lines break where their author broke them, and a statement with a
 * syntax error stays as it is.
 */
public final class Formatter {
    private static final int INDENT = 2;

    /**
     * @param indent of the line that it is on
     * @param content the column at which a line inside it starts
     */
    private record Bracket(int indent, int content) {}

    private final SourceFile file;
    private final List<Edit> edits = new ArrayList<>();
    private final int start;
    private int depth;
    private int previousEnd;
    private boolean previousOpensBlock;
    private int column;
    private int indent;

    private Formatter(SourceFile file) {
        this.file = file;
        this.start = file.text().startsWith("\uFEFF") ? 1 : 0;
        this.previousEnd = start;
    }

    public static List<Edit> edits(SyntaxTree tree) {
        if (!tree.isBalanced()) {
            return List.of();
        }
        Formatter formatter = new Formatter(tree.file());
        List<Token> line = new ArrayList<>();

        for (Token token : Tokenizer.tokens(tree.file())) {
            if (token.kind() != Token.Kind.END) {
                line.add(token);
            }
            boolean isLoneComment = token.kind() == Token.Kind.COMMENT
                    && (line.size() == 1 || line.get(line.size() - 2).opensBlock());
            if (token.kind() == Token.Kind.END || isLoneComment || formatter.endsWithBrace(token)) {
                formatter.line(line, tree.errors());
                line.clear();
            }
        }
        formatter.replaceUpTo(
                tree.file().text().length(),
                formatter.previousEnd == formatter.start ? "" : tree.file().lineBreak());
        return formatter.edits;
    }

    private boolean endsWithBrace(Token token) {
        return token.opensBlock()
                && !file.text()
                        .substring(token.span().end(), file.lineEnd(token.span().line() - 1))
                        .strip()
                        .startsWith("#");
    }

    /** A statement up to its end or its brace, or a comment. */
    private void line(List<Token> tokens, List<Diagnostic> errors) {
        if (tokens.isEmpty()) {
            return;
        }
        Token first = tokens.getFirst();
        depth -= first.closesBlock() && depth > 0 ? 1 : 0;
        Span lines = first.span().to(tokens.getLast().span()).lines();
        if (Span.startingIn(errors, Diagnostic::span, lines).isEmpty()) {
            int breaks = previousEnd == start ? 0 : previousOpensBlock || first.closesBlock() ? 1 : 2;
            newLine(first, breaks, depth * INDENT);
            place(first);
            rest(tokens);
        } else {
            previousEnd = tokens.getLast().span().end();
        }
        previousOpensBlock = Each.any(tokens, Token::opensBlock);
        depth += previousOpensBlock ? 1 : 0;
    }

    private void rest(List<Token> tokens) {
        Spacing spacing = new Spacing(tokens);
        Deque<Bracket> open = new ArrayDeque<>();
        for (int i = 1; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (spacing.isInString(i)) {
                column += file.text().codePointCount(previousEnd, token.span().end());
                previousEnd = token.span().end();
                continue;
            }
            if (spacing.lacksCommaAfter(i - 1)) {
                edits.add(Edit.after(tokens.get(i - 1).span(), ","));
                column++;
            }
            if (startsLine(token) && !open.isEmpty()) {
                newLine(token, 2, token.closes() ? open.getFirst().indent : open.getFirst().content);
            } else if (token.kind() != Token.Kind.COMMENT || token.span().start() == previousEnd) {
                // The gap before a comment may line it up with others.
                String gap = token.kind() == Token.Kind.COMMENT || spacing.hasSpaceBefore(i) ? " " : "";
                replaceUpTo(token.span().start(), gap);
                column += gap.length();
            }
            place(token);
            if (token.opens()) {
                boolean hangs =
                        startsLine(tokens.get(i + 1)) || tokens.get(i + 1).kind() == Token.Kind.COMMENT;
                open.push(new Bracket(indent, hangs ? indent + INDENT : column));
            } else if (token.closes()) {
                open.pop();
            }
        }
    }

    private boolean startsLine(Token token) {
        return file.lineOf(token.span().start()) > file.lineOf(previousEnd);
    }

    private void newLine(Token token, int mostBreaks, int spaces) {
        int breaks = Math.min(mostBreaks, file.lineOf(token.span().start()) - file.lineOf(previousEnd));
        replaceUpTo(token.span().start(), file.lineBreak().repeat(breaks) + " ".repeat(spaces));
        indent = spaces;
        column = spaces;
    }

    private void place(Token token) {
        String text = switch (token.kind()) {
            case COMMENT -> token.text().stripTrailing();
            case TABLE -> Tables.format(token.span(), indent, column);
            default -> token.text();
        };
        previousEnd = token.span().start();
        replaceUpTo(token.span().end(), text);
        int lastLine = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
        column = text.codePointCount(lastLine, text.length()) + (lastLine == 0 ? column : 0);
    }

    private void replaceUpTo(int end, String text) {
        if (end - previousEnd != text.length() || !file.text().startsWith(text, previousEnd)) {
            edits.add(new Edit(new Span(file, previousEnd, end), text));
        }
        previousEnd = end;
    }
}
