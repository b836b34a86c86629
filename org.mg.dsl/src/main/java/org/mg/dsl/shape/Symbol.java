package org.mg.dsl.shape;

import java.util.concurrent.atomic.AtomicLong;
import org.mg.dsl.source.Span;

/** A whole number that is known only at run time. Two symbols are different even when they are spelled alike. */
public final class Symbol implements Comparable<Symbol> {
    private static final String UNKNOWN = "?";
    private static final AtomicLong CREATED = new AtomicLong();

    private final long serial = CREATED.getAndIncrement();
    private final String name;
    private final boolean isDimension;
    private final Span origin;

    private Symbol(String name, boolean isDimension, Span origin) {
        this.name = name;
        this.isDimension = isDimension;
        this.origin = origin;
    }

    public static Symbol named(String name, Span origin) {
        return new Symbol(name, true, origin);
    }

    /** One that may be negative. */
    public static Symbol namedSize(String name, Span origin) {
        return new Symbol(name, false, origin);
    }

    public static Symbol unknownDimension(Span origin) {
        return new Symbol(UNKNOWN, true, origin);
    }

    public static Symbol unknownSize(Span origin) {
        return new Symbol(UNKNOWN, false, origin);
    }

    /** A new symbol that looks like this one. */
    public Symbol twin() {
        return new Symbol(name, isDimension, origin);
    }

    public String name() {
        return name;
    }

    public boolean isUnknown() {
        return name.equals(UNKNOWN);
    }

    /** Whether the value lies from 0 to {@link Dim#MAX}. Others may be negative, and stay within {@link Dim#MAX_SIZE}. */
    public boolean isDimension() {
        return isDimension;
    }

    public Span origin() {
        return origin;
    }

    @Override
    public int compareTo(Symbol other) {
        return Long.compare(serial, other.serial);
    }

    @Override
    public String toString() {
        return name;
    }
}
