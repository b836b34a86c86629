package org.mg.codegen.backend.math;

/** The functions that neural networks put between their layers. */
final class Activations {
    private static final double TANH_NEAR_ZERO = 0.75;

    /** Over the next, (tanh(x) - x) / x^3 in z = x^2 up to 0.75^2; rational minimax, error 2^-56.2. */
    private static final Polynomial TANH_NUMERATOR = new Polynomial(
                    -0.33333333333333254, -0.02048993170206477, -0.0001987856689581101)
            .orInF32(-0.3333307, 0.1332653, -0.053390644, 0.019665595, -0.004769916);

    private static final Polynomial TANH_DENOMINATOR =
            new Polynomial(1, 0.4614697951061076, 0.023279513145620278, 0.00020611355773590164).orInF32(1);

    /** From here on, tanh rounds to 1. */
    private static final double TANH_SATURATED = 20;

    /** erf(x) / x - 1 in z = x^2 up to 1; minimax, error 2^-55.3. */
    private static final Polynomial ERF_NEAR_ZERO = new Polynomial(
                    0.12837916709551256,
                    -0.3761263890318334,
                    0.11283791670936535,
                    -0.02686617064186793,
                    0.005223977595820468,
                    -0.00085483254346392,
                    0.00012055278835246994,
                    -1.4924431359827125e-05,
                    1.6443704741642608e-06,
                    -1.61804417774507e-07,
                    1.3600905691169435e-08,
                    -7.577730229843597e-10)
            .orInF32(0.12837917, -0.37612626, 0.11283579, -0.026853347, 0.005187162, -0.0007997853, 7.806904e-05);

    /** log(1 - erf(1 + t)) for t from 0 to 5, or in f32 to 3; minimax with the weight 1 - erf, error 2^-56.8. */
    private static final Polynomial LOG_ERFC = new Polynomial(
                    -1.8496055099332482,
                    -2.638967514234783,
                    -0.843107256359164,
                    -0.04156109802899222,
                    0.010033825213005283,
                    -0.0019779013969107658,
                    0.0002373170753459419,
                    2.62947580547124e-05,
                    -2.7196230866917338e-05,
                    9.66789125233037e-06,
                    -2.1286813408843605e-06,
                    2.0256543583224897e-07,
                    5.914795744907064e-08,
                    -3.3806634048968995e-08,
                    8.625266953182544e-09,
                    -1.3372272537984135e-09,
                    1.2116098315701623e-10,
                    -4.948525873315602e-12)
            .orInF32(-1.8496056, -2.6389627, -0.8431724, -0.041262217, 0.009452697, -0.001481048, 9.0081856e-05);

    /** (1 + 2x) exp(x^2) erfc(x) - 1 in t = (x - 4) / (x + 4), for x up to 28; minimax, error 2^-54.4. */
    private static final Polynomial SCALED_ERFC = new Polynomial(
            0.23299511862555256,
            -0.13962111684056316,
            0.0153796521026059,
            0.0680970542547629,
            -0.1010390660355515,
            0.0937328349962284,
            -0.06633036582837012,
            0.03716751556546301,
            -0.016197733878539705,
            0.005031969789237235,
            -0.000757774453862146,
            -0.00019925602576412334,
            0.00015062638949368546,
            -2.4400231565464622e-05,
            -1.1234159401725566e-05,
            5.708997821809403e-06,
            3.134560956242915e-07,
            -8.199762001779966e-07,
            5.5610029237620415e-08,
            1.015200481815777e-07,
            -8.2204200357306e-09,
            -8.441836891150517e-09);

    private static final double ERFC_UNDERFLOWS = 28;

    private Activations() {}

    static Real relu(Real x) {
        return x.le(0).select(0, x);
    }

    /** x + x^3 P / Q near 0, and 1 - 2 / (e^2x + 1) beyond. The two share their division. */
    static Real tanh(Real x) {
        Real a = x.abs().atMost(TANH_SATURATED);
        Real z = a.squared();
        Mask near = a.lt(TANH_NEAR_ZERO);
        Real numerator = near.select(z.times(TANH_NUMERATOR.at(z)), x.constant(-2));
        Real denominator = near.select(
                TANH_DENOMINATOR.at(z), Exponential.ofModerate(a.plus(a)).plus(1));
        Real leading = near.select(a, x.constant(1));
        return leading.timesPlus(numerator.over(denominator), leading).withSignOf(x);
    }

    static Real sigmoid(Real x) {
        Real decay = Exponential.withoutOverflow(x.abs().negated());
        return x.ge(0).select(1, decay).over(decay.plus(1));
    }

    /** 4 e / (1 + e)^2, where e = exp(-2 |x|). */
    static Real tanhSlope(Real x) {
        Real decay = Exponential.withoutOverflow(x.abs().times(x.constant(-2)));
        return decay.times(x.constant(4)).over(decay.timesPlus(decay.plus(2), x.constant(1)));
    }

    static Real softplus(Real x) {
        return relu(x).plus(Logarithm.log1pOfOrdinary(
                Exponential.withoutOverflow(x.abs().negated())));
    }

    static Real erf(Real x) {
        Real a = x.abs().atMost(x.scope().pick(6, 4));
        Real near = a.timesPlus(ERF_NEAR_ZERO.at(a.squared()), a);
        Real far = x.constant(1).minus(Exponential.ofModerate(LOG_ERFC.at(a.minus(1))));
        return a.lt(1).select(near, far).withSignOf(x);
    }

    static Real erfc(Real x) {
        Real a = x.abs().atMost(ERFC_UNDERFLOWS);
        Real near = x.constant(1).minus(x.timesPlus(ERF_NEAR_ZERO.at(a.squared()), x));
        Real decay = Exponential.ofWide(Wide.product(a, a.negated()));
        Real tail = decay.timesPlus(SCALED_ERFC.at(a.minus(4).over(a.plus(4))), decay)
                .over(a.timesPlus(2, 1));
        return a.lt(0.5).select(near, x.lt(0).select(x.constant(2).minus(tail), tail));
    }
}
