package org.mg.codegen.backend.math;

/** Sine and cosine, as polynomials in the remainder that {@link Angle} leaves. */
final class Trigonometry {
    /** (sin(r) - r) / r^3 in z = r^2 up to 0.617, just past (pi/4)^2; minimax, error 2^-57.8. */
    private static final Polynomial SINE_TAIL = new Polynomial(
                    -0.16666666666666632,
                    0.008333333333322486,
                    -0.00019841269829852355,
                    2.755731370417544e-06,
                    -2.5050759660351157e-08,
                    1.589686814718659e-10)
            .orInF32(-0.16666655, 0.008332189, -0.00019518285);

    /** (cos(r) - 1 + r^2 / 2) / r^4 in z = r^2 up to 0.617; minimax, error 2^-63.7. */
    private static final Polynomial COSINE_TAIL = new Polynomial(
                    0.0416666666666666,
                    -0.001388888888887447,
                    2.480158728966689e-05,
                    -2.75573143992489e-07,
                    2.0875728989587498e-09,
                    -1.1359916925355355e-11)
            .orInF32(0.041666646, -0.001388731, 2.4432327e-05);

    private Trigonometry() {}

    static Real sin(Real x) {
        Angle angle = Angle.of(x.abs());
        return withSignFlippedBy(x.bits(), sine(angle.quarterTurns(), angle.rest()));
    }

    static Real cos(Real x) {
        Angle angle = Angle.of(x.abs());
        return sine(angle.quarterTurns().plus(1), angle.rest());
    }

    private static Real sine(Bits quarterTurns, Real r) {
        Real z = r.squared();
        Real sine = r.times(z).timesPlus(SINE_TAIL.at(z), r);
        Real cosine = z.timesPlus(z.timesPlus(COSINE_TAIL.at(z), r.constant(-0.5)), r.constant(1));
        Bits halfTurnAsSign = quarterTurns.shiftedLeft(r.scope().pick(Long.SIZE, Integer.SIZE) - 2);
        return withSignFlippedBy(halfTurnAsSign, quarterTurns.isOdd().select(cosine, sine));
    }

    private static Real withSignFlippedBy(Bits sign, Real x) {
        return x.bits().xor(sign.and(x.scope().bitsOf(-0.0))).asReal();
    }
}
