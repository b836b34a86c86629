package org.mg.codegen.ir;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** A value of the IR. One op, parameter or loop defines it, and it never changes. */
public final class Tensor {
    private static final AtomicLong CREATED = new AtomicLong();

    private final long serial = CREATED.getAndIncrement();
    private final Shape shape;

    public Tensor(Shape shape) {
        this.shape = shape;
    }

    /** Tells tensors apart in a {@link TensorTable}. No result may depend on it. */
    long serial() {
        return serial;
    }

    public Shape shape() {
        return shape;
    }

    public static List<Shape> shapes(List<Tensor> tensors) {
        return Each.map(tensors, Tensor::shape);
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

    /** Passes go through tensors in about this order, so their large maps are read in order too, and stay in cache. */
    @Override
    public int hashCode() {
        return (int) serial;
    }
}
