package org.mg.dsl.parser;

import java.util.ArrayDeque;
import java.util.Deque;

/** Follows how deep an expression is, so that the parser never meets one that would overflow its stack. */
final class Nesting {
    static final int LIMIT = 1000;

    /** For each open bracket, the depth just inside it. */
    private final Deque<Integer> brackets = new ArrayDeque<>();

    private int depth;

    void accept(String kind, boolean afterOperand) {
        switch (kind) {
            case "(", "[" -> brackets.push(++depth);
            case ")", "]" -> depth = brackets.isEmpty() ? 0 : brackets.pop() - 1;
            case "**" -> depth++;
            default -> {
                if (afterOperand) {
                    depth = brackets.isEmpty() ? 0 : brackets.getFirst();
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
}
