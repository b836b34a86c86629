package org.mg.tests.programs;

import org.mg.dsl.shape.ElementType;

/**
 * What counts as rounding in a precision. Each is a share of a number.
 *
 * @param noise what {@link Jitter} adds to a result
 * @param tie numbers as near as this may compare as equal
 * @param error always allowed, of a tensor's largest element
 * @param unstable an element that noise moves by this much has no digit that means much
 */
record Tolerance(double noise, double tie, double error, double unstable) {
    static Tolerance of(ElementType precision) {
        return switch (precision) {
            case F64 -> new Tolerance(1e-13, 1e-11, 1e-10, 1e-3);
            case F32 -> new Tolerance(2e-6, 2e-5, 5e-5, 1e-2);
        };
    }
}
