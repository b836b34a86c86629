package org.mg.codegen.backend.loops;

import java.util.Locale;
import org.mg.dsl.shape.ElementType;

/** A machine type: a scalar, or a vector of {@code lanes} of them. */
public record Type(Element element, int lanes) {
    public enum Element {
        F64,
        F32,
        I64,
        I32,
        BOOL,
        POINTER,
        VOID
    }

    public static final Type F64 = new Type(Element.F64, 1);
    public static final Type F32 = new Type(Element.F32, 1);
    public static final Type I64 = new Type(Element.I64, 1);
    public static final Type I32 = new Type(Element.I32, 1);
    public static final Type BOOL = new Type(Element.BOOL, 1);
    public static final Type POINTER = new Type(Element.POINTER, 1);
    public static final Type VOID = new Type(Element.VOID, 1);

    public static Type of(ElementType element) {
        return switch (element) {
            case F64 -> F64;
            case F32 -> F32;
        };
    }

    public Type times(int count) {
        return new Type(element, count);
    }

    /** Of one lane in memory. */
    public int bytes() {
        return switch (element) {
            case F64, I64, POINTER -> 8;
            case F32, I32 -> 4;
            case BOOL -> 1;
            case VOID -> 0;
        };
    }

    public boolean isFloat() {
        return element == Element.F64 || element == Element.F32;
    }

    /** The integers of the same width and number. */
    public Type bits() {
        return (bytes() == I64.bytes() ? I64 : I32).times(lanes);
    }

    public boolean isInteger() {
        return element == Element.I64 || element == Element.I32;
    }

    @Override
    public String toString() {
        String name = element == Element.POINTER ? "ptr" : element.name().toLowerCase(Locale.ROOT);
        return lanes == 1 ? name : name + "x" + lanes;
    }
}
