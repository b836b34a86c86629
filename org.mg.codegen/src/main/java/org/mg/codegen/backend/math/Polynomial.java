package org.mg.codegen.backend.math;

/**
 * Coefficients from the constant term up. Those in this package are minimax fits, made with the Remez exchange in
 * 60-digit arithmetic; the error given with each is what it adds to the function, relative to the function's value.
 */
final class Polynomial {
    private static final int LONGEST_SINGLE_CHAIN = 4;

    private final double[] coefficients;

    Polynomial(double... coefficients) {
        this.coefficients = coefficients.clone();
    }

    /** The even and the odd terms of a long one are two chains, which the processor runs side by side. */
    Real at(Real x) {
        if (coefficients.length <= LONGEST_SINGLE_CHAIN) {
            return horner(x, 0, 1);
        }
        Real square = x.squared();
        return horner(square, 1, 2).timesPlus(x, horner(square, 0, 2));
    }

    private Real horner(Real x, int first, int stride) {
        Real coefficient = x.constant(coefficients[first]);
        return first + stride < coefficients.length
                ? horner(x, first + stride, stride).timesPlus(x, coefficient)
                : coefficient;
    }
}
