package org.mg.dsl.shape;

/** All that is known of a tensor before the program runs. */
public record TensorType(ElementType element, Shape shape) {
    public TensorType with(Shape other) {
        return new TensorType(element, other);
    }
}
