package org.mg.dsl.parser;

import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Relocation;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** The scanner's tokens, without the blanks. */
public final class Tokenizer {
    private Tokenizer() {}

    /** The tokens of a part of a file that can be scanned on its own. */
    public static List<Token> tokens(Span part) {
        Relocation home = new Relocation(part.file(), part.start());
        return Each.map(
                tokens(part.file().withText(part.text())), token -> new Token(token.kind(), home.span(token.span())));
    }

    public static List<Token> tokens(SourceFile file) {
        List<Token> tokens = new ArrayList<>();
        Scanner.scan(file, new SyntaxErrors(), lexeme -> {
            // The braces that the scanner adds to close a block are not in the text.
            boolean isWritten = lexeme.end() > lexeme.start() || lexeme.kind().equals(Lexeme.END);
            if (lexeme.kind().equals(Lexeme.BLANK)) {
                addComments(new Span(file, lexeme.start(), lexeme.end()), tokens);
            } else if (isWritten) {
                tokens.add(new Token(kind(lexeme.kind()), new Span(file, lexeme.start(), lexeme.end())));
            }
        });
        return tokens;
    }

    /** The scanner takes whole lines of comments for layout. */
    private static void addComments(Span layout, List<Token> tokens) {
        String text = layout.file().text();
        int at = layout.start();
        while (at < layout.end()) {
            int end = text.charAt(at) == '#' ? Characters.restOfLine(text, at) : at + 1;
            if (text.charAt(at) == '#') {
                tokens.add(new Token(Token.Kind.COMMENT, new Span(layout.file(), at, end)));
            }
            at = end;
        }
    }

    /** Whether a value or a function may be called this. */
    public static boolean isName(String text) {
        return Characters.startsName(text, 0)
                && Characters.name(text, 0) == text.length()
                && !Scanner.RESERVED.contains(text);
    }

    private static Token.Kind kind(String kind) {
        return switch (kind) {
            case Lexeme.ID -> Token.Kind.NAME;
            case Lexeme.NUMBER -> Token.Kind.NUMBER;
            case Lexeme.NUMBERS -> Token.Kind.TABLE;
            case "{", "}" -> Token.Kind.BLOCK;
            case Lexeme.RECORD_START, Lexeme.RECORD_END -> Token.Kind.SIGN;
            case Lexeme.QUOTED, Lexeme.TEXT_WHOLE, Lexeme.TEXT_START, Lexeme.TEXT_MIDDLE, Lexeme.TEXT_END ->
                Token.Kind.STRING;
            case Lexeme.COMMENT -> Token.Kind.COMMENT;
            case Lexeme.END -> Token.Kind.END;
            case Lexeme.STRAY, Lexeme.INVALID -> Token.Kind.INVALID;
            case "x" -> Token.Kind.BY;
            default -> Character.isLetter(kind.charAt(0)) ? Token.Kind.KEYWORD : Token.Kind.SIGN;
        };
    }
}
