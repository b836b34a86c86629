package org.mg.dsl.program;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** A tensor in a checked program. One step defines it, and it never changes. */
public final class Variable {
    private final int serial;
    private final Shape shape;

    private final @Nullable Column source;

    public Variable(int serial, Shape shape) {
        this(serial, shape, Optional.empty());
    }

    public Variable(int serial, Shape shape, Optional<Column> source) {
        this.source = source.orElse(null);
        this.serial = serial;
        this.shape = shape;
    }

    /** Rises in the order in which the checker makes variables. */
    public int serial() {
        return serial;
    }

    /** The column of a table that it holds, for editors to show. */
    public Optional<Column> source() {
        return Optional.ofNullable(source);
    }

    public Shape shape() {
        return shape;
    }

    public int rank() {
        return shape().rank();
    }

    public Dim dim(int axis) {
        return shape().dim(axis);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** A definition's variables are then in order in a map, which keeps a large one in cache. */
    @Override
    public int hashCode() {
        return serial;
    }
}
