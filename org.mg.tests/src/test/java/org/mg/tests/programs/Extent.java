package org.mg.tests.programs;

/** A dimension as a program spells it, with the least and the greatest value that it takes. */
record Extent(String text, int min, int max, boolean isWritten) {
    static final Extent ONE = of(1);

    static Extent of(int size) {
        return new Extent(Integer.toString(size), size, size, true);
    }

    static Extent named(String text, int min, int max) {
        return new Extent(text, min, max, false);
    }

    boolean isOne() {
        return equals(ONE);
    }

    Extent plus(Extent other) {
        return isWritten && other.isWritten
                ? of(max + other.max)
                : named("(" + this + " + " + other + ")", min + other.min, max + other.max);
    }

    Extent times(Extent other) {
        return isWritten && other.isWritten
                ? of(max * other.max)
                : named("(" + this + " * " + other + ")", min * other.min, max * other.max);
    }

    @Override
    public String toString() {
        return text;
    }
}
