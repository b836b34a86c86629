package org.mg.runtime.api;

import org.mg.dsl.shape.ElementType;

/** The type of a tensor's elements. All the tensors of a program have the same. */
public enum Precision {
    /** Java's {@code double}, and the default. */
    F64,
    /** Java's {@code float}. */
    F32;

    static Precision of(ElementType element) {
        return valueOf(element.name());
    }

    ElementType element() {
        return ElementType.valueOf(name());
    }
}
