package org.mg.codegen.backend.math;

/**
 * Coefficients from the constant term up. Those in this package are minimax fits, made with the Remez exchange in
 * 60-digit arithmetic; the error given with each is what it adds to the function, relative to the function's value.
 */
final class Polynomial {
    private static final int LONGEST_SINGLE_CHAIN = 4;

    private final double[] inF64;
    private final double[] inF32;

    Polynomial(double... coefficients) {
        this(coefficients.clone(), coefficients.clone());
    }

    private Polynomial(double[] inF64, double[] inF32) {
        this.inF64 = inF64;
        this.inF32 = inF32;
    }

    /** With a shorter fit for f32, whose error is below 2^-24. */
    Polynomial orInF32(double... coefficients) {
        return new Polynomial(inF64, coefficients.clone());
    }

    /** The even and the odd terms of a long one are two chains, which the processor runs side by side. */
    Real at(Real x) {
        double[] coefficients = x.scope().pick(inF64, inF32);
        if (coefficients.length <= LONGEST_SINGLE_CHAIN) {
            return horner(coefficients, x, 0, 1);
        }
        Real square = x.squared();
        return horner(coefficients, square, 1, 2).timesPlus(x, horner(coefficients, square, 0, 2));
    }

    private static Real horner(double[] coefficients, Real x, int first, int stride) {
        Real coefficient = x.constant(coefficients[first]);
        return first + stride < coefficients.length
                ? horner(coefficients, x, first + stride, stride).timesPlus(x, coefficient)
                : coefficient;
    }
}
