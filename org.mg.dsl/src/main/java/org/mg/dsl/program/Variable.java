package org.mg.dsl.program;

import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** A tensor in a checked program. One step defines it, and it never changes. */
public final class Variable {
    private final int serial;
    private final Shape shape;

    public Variable(int serial, Shape shape) {
        this.serial = serial;
        this.shape = shape;
    }

    /** Rises in the order of definition, within one {@link Definition}. */
    public int serial() {
        return serial;
    }

    public Shape shape() {
        return shape;
    }

    public int rank() {
        return shape.rank();
    }

    public Dim dim(int axis) {
        return shape.dim(axis);
    }
}
