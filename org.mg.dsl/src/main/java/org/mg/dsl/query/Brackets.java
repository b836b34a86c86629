package org.mg.dsl.query;

import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.syntax.Token;

/** Matches brackets in text that need not parse. */
final class Brackets {
    private Brackets() {}

    /** The brackets that these tokens leave open, the outermost first. */
    static List<Token> open(List<Token> tokens) {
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
