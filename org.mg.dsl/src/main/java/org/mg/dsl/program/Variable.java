package org.mg.dsl.program;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.TensorType;

/** A tensor in a checked program. One step defines it, and it never changes. */
public final class Variable {
    private final int serial;
    private final TensorType type;

    private final @Nullable Column source;

    public Variable(int serial, TensorType type) {
        this(serial, type, Optional.empty());
    }

    public Variable(int serial, TensorType type, Optional<Column> source) {
        this.source = source.orElse(null);
        this.serial = serial;
        this.type = type;
    }

    /** Rises in the order in which the checker makes variables. */
    public int serial() {
        return serial;
    }

    public TensorType type() {
        return type;
    }

    /** The column of a table that it holds, for editors to show. */
    public Optional<Column> source() {
        return Optional.ofNullable(source);
    }

    public Shape shape() {
        return type.shape();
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
