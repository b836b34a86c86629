package org.mg.dsl.shape;

import java.util.function.UnaryOperator;

/** Something that must be true of two sizes. */
public record Condition(Relation relation, Dim left, Dim right) {
    public enum Relation {
        EQUAL,
        NOT_EQUAL,
        AT_MOST,
        /** The product is below {@link Dim#MAX_SIZE} in magnitude. */
        PRODUCT_FITS
    }

    public enum Verdict {
        HOLDS,
        FAILS,
        OPEN;

        static Verdict of(boolean holds, boolean fails) {
            return holds ? HOLDS : fails ? FAILS : OPEN;
        }
    }

    public static Condition equal(Dim left, Dim right) {
        return new Condition(Relation.EQUAL, left, right);
    }

    public static Condition atMost(Dim left, Dim right) {
        return new Condition(Relation.AT_MOST, left, right);
    }

    public Condition map(UnaryOperator<Dim> change) {
        return new Condition(relation, change.apply(left), change.apply(right));
    }

    public boolean holds(long a, long b) {
        return switch (relation) {
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case AT_MOST -> a <= b;
            case PRODUCT_FITS -> Math.abs((double) a * (double) b) < (double) Dim.MAX_SIZE;
        };
    }

    /** What can be said without running the program. */
    public Verdict verdict() {
        if (left.isStatic() && right.isStatic()) {
            return Verdict.of(holds(left.value(), right.value()), true);
        }
        if (relation == Relation.PRODUCT_FITS) {
            return Verdict.of(magnitude(left) * magnitude(right) < (double) Dim.MAX_SIZE, false);
        }
        return SizeOperator.SUB.fold(right, left).map(this::verdict).orElse(Verdict.OPEN);
    }

    private Verdict verdict(Dim gap) {
        boolean apart = gap.lowerBound() > 0 || gap.upperBound() < 0;
        return switch (relation) {
            case EQUAL -> Verdict.of(gap.is(0), apart);
            case NOT_EQUAL -> Verdict.of(apart, gap.is(0));
            case AT_MOST -> Verdict.of(gap.lowerBound() >= 0, gap.upperBound() < 0);
            case PRODUCT_FITS -> Verdict.OPEN;
        };
    }

    private static double magnitude(Dim size) {
        return Math.max(-size.lowerBound(), size.upperBound());
    }
}
