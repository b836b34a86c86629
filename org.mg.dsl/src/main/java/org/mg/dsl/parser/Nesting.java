package org.mg.dsl.parser;

import java.util.ArrayDeque;
import java.util.Deque;

/** Follows how deep an expression is, so that the parser never meets one that would overflow its stack. */
final class Nesting {
    static final int LIMIT = 1000;

    /** @param depth just inside it */
    private record Bracket(String kind, int depth) {}

    private final Deque<Bracket> brackets = new ArrayDeque<>();
    private int depth;

    void accept(String kind, boolean afterOperand) {
        switch (kind) {
            case "(", "[", Lexeme.RECORD_START, Lexeme.TEXT_START -> brackets.push(new Bracket(kind, ++depth));
            case ")", "]", Lexeme.RECORD_END, Lexeme.TEXT_END ->
                depth = brackets.isEmpty() ? 0 : brackets.pop().depth - 1;
            case "**", ".", "not" -> depth++;
            default -> {
                if (afterOperand) {
                    depth = brackets.isEmpty() ? 0 : brackets.getFirst().depth;
                } else if (kind.equals("-")) {
                    depth++;
                }
            }
        }
    }

    int depth() {
        return depth;
    }

    boolean inBrackets() {
        return !brackets.isEmpty();
    }

    /** Whether a bracket of this kind is open. */
    boolean isIn(String kind) {
        return brackets.stream().anyMatch(bracket -> bracket.kind.equals(kind));
    }

    boolean isDirectlyIn(String kind) {
        return inBrackets() && brackets.getFirst().kind.equals(kind);
    }
}
