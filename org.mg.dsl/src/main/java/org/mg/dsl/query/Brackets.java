package org.mg.dsl.query;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** Matches brackets in text that need not parse. */
public final class Brackets {
    private Brackets() {}

    /** The statement's tokens that end by the offset. An empty line continues a statement that has a bracket open. */
    static List<Token> statementBefore(Analysis analysis, int offset) {
        int lastText = CharMatcher.whitespace()
                .negate()
                .lastIndexIn(analysis.file().text().substring(0, offset));
        List<Token> above = analysis.statementTokens(Math.max(0, lastText));
        List<Token> open = open(above);
        return (open.isEmpty() || Each.any(open, Token::opensHole) ? analysis.statementTokens(offset) : above)
                .stream().filter(token -> token.span().end() <= offset).toList();
    }

    /** The brackets that these tokens leave open, the outermost first. The hole of an f-string counts as one. */
    public static List<Token> open(List<Token> tokens) {
        List<Token> open = new ArrayList<>();
        for (Token token : tokens) {
            if ((token.closes() || token.closesHole()) && !open.isEmpty()) {
                open.removeLast();
            }
            if (token.opens() || token.opensHole()) {
                open.add(token);
            }
        }
        return open;
    }

    /** The text that closes all that these tokens leave open. */
    static String closers(List<Token> tokens) {
        return open(tokens).reversed().stream()
                .map(bracket -> bracket.opensHole() ? "}\"" : bracket.is("(") ? ")" : bracket.is("[") ? "]" : "}")
                .collect(Collectors.joining());
    }
}
