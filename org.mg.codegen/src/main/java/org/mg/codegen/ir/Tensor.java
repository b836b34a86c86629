package org.mg.codegen.ir;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** A value of the IR. One op, parameter or loop defines it, and it never changes. */
public final class Tensor {
    private static final AtomicLong CREATED = new AtomicLong();

    private final long serial = CREATED.getAndIncrement();
    private final Shape shape;

    public Tensor(Shape shape) {
        this.shape = shape;
    }

    /** No tensor that is made from now on has a lower serial. */
    public static long nextSerial() {
        return CREATED.get();
    }

    /** Rises with the time of creation. */
    public long serial() {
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

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** Passes go through tensors in about this order, so their large maps are read in order too, and stay in cache. */
    @Override
    public int hashCode() {
        return (int) serial;
    }
}
