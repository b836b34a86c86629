package org.mg.dsl.shape;

import java.util.Optional;

/** Arithmetic on sizes. */
public enum SizeOperator {
    ADD,
    SUB,
    MUL,
    FLOORDIV,
    MOD,
    MAX;

    private static final int MAX_TERMS = 64;
    private static final int MAX_DEGREE = 16;

    public long apply(long a, long b) {
        return switch (this) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case FLOORDIV -> Math.floorDiv(a, b);
            case MOD -> Math.floorMod(a, b);
            case MAX -> Math.max(a, b);
        };
    }

    /** The result as a polynomial, if it is one, and of a manageable size. */
    public Optional<Dim> fold(Dim a, Dim b) {
        try {
            return exact(a, b).filter(result -> result.terms().size() <= MAX_TERMS && result.degree() <= MAX_DEGREE);
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
    }

    private Optional<Dim> exact(Dim a, Dim b) {
        return switch (this) {
            case ADD -> Optional.of(a.plus(b));
            case SUB -> Optional.of(a.minus(b));
            case MUL -> Optional.of(a.times(b));
            case FLOORDIV, MOD -> {
                if (b.is(0)) {
                    yield Optional.empty();
                }
                yield a.isStatic() && b.isStatic()
                        ? Optional.of(Dim.of(apply(a.value(), b.value())))
                        : a.dividedExactlyBy(b).map(quotient -> this == MOD ? Dim.ZERO : quotient);
            }
            case MAX -> {
                Dim lead = a.minus(b);
                yield lead.lowerBound() >= 0
                        ? Optional.of(a)
                        : lead.upperBound() <= 0 ? Optional.of(b) : Optional.empty();
            }
        };
    }
}
