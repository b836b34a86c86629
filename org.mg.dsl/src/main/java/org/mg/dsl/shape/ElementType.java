package org.mg.dsl.shape;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A program's precision: the type of the elements of all its tensors. */
public enum ElementType {
    F64(Double.BYTES, 52),
    F32(Float.BYTES, 23);

    private final int bytes;
    private final int fractionBits;

    ElementType(int bytes, int fractionBits) {
        this.bytes = bytes;
        this.fractionBits = fractionBits;
    }

    public static Optional<ElementType> named(String name) {
        return Stream.of(values()).filter(type -> type.toString().equals(name)).findFirst();
    }

    public int bytes() {
        return bytes;
    }

    /** The bits after the leading one. */
    public int fractionBits() {
        return fractionBits;
    }

    /** The gap between 1 and the next value. */
    public double epsilon() {
        return Math.scalb(1.0, -fractionBits);
    }

    /** The greatest value that is less than 1. */
    public double belowOne() {
        return 1 - epsilon() / 2;
    }

    /** Each whole number of a lesser magnitude has a value to itself. */
    public long wholeLimit() {
        return 2L << fractionBits;
    }

    /** The nearest value of this type. */
    public double round(double value) {
        return this == F32 ? (float) value : value;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
