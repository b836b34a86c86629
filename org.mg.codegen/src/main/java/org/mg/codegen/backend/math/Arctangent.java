package org.mg.codegen.backend.math;

/** The angle of a point, as a number of eighth turns plus or minus the arctangent of at most 1/2. */
final class Arctangent {
    /** (atan(t) - t) / t^3 in z = t^2 up to 0.2501; minimax, error 2^-62.0. */
    private static final Polynomial TAIL = new Polynomial(
            -0.3333333333333332,
            0.19999999999994483,
            -0.1428571428506022,
            0.1111111107279667,
            -0.09090907778151425,
            0.07692278876826107,
            -0.06666239099288705,
            0.05877926029200516,
            -0.052306406294288704,
            0.045916991604337126,
            -0.03717105243312005,
            0.023726082095880348,
            -0.00840851262729832);

    /** What the double nearest to pi/4 lacks. That double's multiples up to 4 are exact. */
    private static final double EIGHTH_TURN_LOW = 3.061616997868383e-17;

    private Arctangent() {}

    static Real atan2(Real y, Real x) {
        Mask steep = x.abs().lt(y.abs());
        Real lesser = steep.select(x, y).abs();
        Real greater = steep.select(y, x).abs();
        // Two zeros lie on an axis, and two infinities on a diagonal.
        Real ratio = lesser.eq(greater).select(lesser.eq(0).select(0, 1), lesser.over(greater));
        Mask nearDiagonal = ratio.gt(0.5);
        Real t = nearDiagonal.select(ratio.minus(1).over(ratio.plus(1)), ratio);
        Real z = t.squared();
        Real rest = t.times(z).timesPlus(TAIL.at(z), t);

        Mask left = x.constant(1).withSignOf(x).lt(0);
        Real fromAxis = nearDiagonal.select(x.constant(1), steep.select(2, 0));
        Real eighths = left.select(x.constant(4).minus(fromAxis), fromAxis);
        Real signed = steep.xor(left).select(rest.negated(), rest);
        return eighths.times(Math.PI / 4)
                .plus(eighths.timesPlus(EIGHTH_TURN_LOW, signed))
                .withSignOf(y);
    }
}
