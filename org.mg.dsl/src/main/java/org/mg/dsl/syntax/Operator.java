package org.mg.dsl.syntax;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The binary operators. */
public enum Operator {
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    DIVIDE("/"),
    MATMUL("@"),
    FLOOR_DIVIDE("//"),
    REMAINDER("%"),
    POWER("**"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    EQUAL("=="),
    NOT_EQUAL("!="),
    AND("and"),
    OR("or");

    private static final Map<String, Operator> BY_SPELLING =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(Operator::spelling, operator -> operator));

    private final String spelling;

    Operator(String spelling) {
        this.spelling = spelling;
    }

    public static Optional<Operator> spelled(String text) {
        return Optional.ofNullable(BY_SPELLING.get(text));
    }

    public boolean isComparison() {
        return compareTo(LESS) >= 0 && compareTo(NOT_EQUAL) <= 0;
    }

    public boolean isLogical() {
        return this == AND || this == OR;
    }

    public String spelling() {
        return spelling;
    }
}
