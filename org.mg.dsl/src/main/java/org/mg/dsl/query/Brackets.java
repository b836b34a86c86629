package org.mg.dsl.query;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.syntax.Token;

/** Matches brackets in text that need not parse. */
public final class Brackets {
    private Brackets() {}

    /** The statement's tokens that end by the offset. An empty line continues a statement that has a bracket open. */
    static List<Token> statementBefore(Analysis analysis, int offset) {
        int lastText = CharMatcher.whitespace()
                .negate()
                .lastIndexIn(analysis.file().text().substring(0, offset));
        List<Token> above = analysis.statementTokens(Math.max(0, lastText));
        return (open(above).isEmpty() ? analysis.statementTokens(offset) : above)
                .stream().filter(token -> token.span().end() <= offset).toList();
    }

    /** The brackets that these tokens leave open, the outermost first. */
    public static List<Token> open(List<Token> tokens) {
        List<Token> open = new ArrayList<>();
        for (Token token : tokens) {
            if (token.opens()) {
                open.add(token);
            } else if (token.closes() && !open.isEmpty()) {
                open.removeLast();
            }
        }
        return open;
    }
}
