package org.mg.dsl.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.mg.dsl.syntax.Token;

/** Which tokens of one statement stand apart. The statement has no syntax error. */
final class Spacing {
    /** What the innermost bracket around a token is. */
    private enum Inside {
        OTHER,
        PLAIN_TYPE,
        NAMED_TYPE
    }

    private final List<Token> tokens;
    private final List<Inside> places = new ArrayList<>();

    private final BitSet inSquareBrackets = new BitSet();
    private final BitSet inString = new BitSet();

    Spacing(List<Token> tokens) {
        this.tokens = tokens;
        Deque<Token> open = new ArrayDeque<>();
        int holes = 0;
        Inside place = Inside.OTHER;
        for (int i = 0; i < tokens.size(); i++) {
            inString.set(i, holes > 0);
            holes += (tokens.get(i).opensHole() ? 1 : 0) - (tokens.get(i).closesHole() ? 1 : 0);
            if (tokens.get(i).is("tensor")) {
                boolean plain = tokens.subList(i + 2, tokens.size()).stream()
                        .takeWhile(token -> !token.is("]"))
                        .allMatch(token ->
                                token.is("?") || token.kind() == Token.Kind.NUMBER || token.kind() == Token.Kind.BY);
                place = plain ? Inside.PLAIN_TYPE : Inside.NAMED_TYPE;
            }
            places.add(place);
            inSquareBrackets.set(i, !open.isEmpty() && open.getFirst().is("["));
            if (tokens.get(i).opens()) {
                open.push(tokens.get(i));
            } else if (tokens.get(i).closes()) {
                open.pop();
            }
            place = tokens.get(i).is("]") ? Inside.OTHER : place;
        }
    }

    /** Whether it continues an f-string, which stays as it is written. */
    boolean isInString(int index) {
        return inString.get(index);
    }

    /** The language lets parameters, and the axes of {@code contract}, go without. */
    boolean lacksCommaAfter(int index) {
        return tokens.get(index).endsOperand()
                && tokens.subList(index + 1, tokens.size()).stream()
                        .map(Token::kind)
                        .filter(kind -> kind != Token.Kind.COMMENT)
                        .limit(1)
                        .anyMatch(kind -> kind == Token.Kind.NAME || kind == Token.Kind.NUMBER);
    }

    boolean hasSpaceBefore(int index) {
        Token before = tokens.get(index - 1);
        Token token = tokens.get(index);
        if (token.closes() || token.is(",") || before.opens()) {
            return false;
        }

        if (before.is("...") || before.is(".") || (token.is(".") && before.kind() != Token.Kind.NUMBER)) {
            return false;
        }
        if (mayBeTheOperator(before, token)
                || (index > 1
                        && token.kind() != Token.Kind.COMMENT
                        && before.is("-")
                        && mayBeTheOperator(tokens.get(index - 2), before))) {
            return token.span().start() > before.span().end();
        }
        if (before.is(",") || token.is("tensor")) {
            return true;
        }
        if (places.get(index) != Inside.OTHER) {
            return places.get(index) == Inside.NAMED_TYPE
                    && (token.kind() == Token.Kind.BY || before.kind() == Token.Kind.BY);
        }
        boolean applies = token.opens() && (before.endsOperand() || before.is("range"));
        return !applies && !token.is(":") && !(before.is(":") && inSquareBrackets.get(index)) && !isNegation(index - 1);
    }

    /** Only the checker knows whether such a {@code not} is a name, so the spaces after it stay as they are. */
    private static boolean mayBeTheOperator(Token word, Token next) {
        return word.kind() == Token.Kind.NAME && word.text().equals("not") && (next.opens() || next.is("-"));
    }

    private boolean isNegation(int index) {
        return tokens.get(index).is("-")
                && tokens.subList(0, index).reversed().stream()
                        .filter(token -> token.kind() != Token.Kind.COMMENT)
                        .limit(1)
                        .noneMatch(Token::endsOperand);
    }
}
