package org.mg.codegen.backend.math;

/** SplitMix64 as a pure function of a seed and a position. */
final class Randomness {
    private Randomness() {}

    static Real uniform(Real seed, Real position) {
        Bits steps = position.toInteger().plus(1);
        Bits random = mix(mix(seed.toInteger()).plus(steps.times(0x9E3779B97F4A7C15L)));
        // The top 53 bits are one too many for a single cheap conversion.
        Real upper = random.shiftedRight(12).smallToReal();
        return upper.timesPlus(0x1p-52, random.shiftedRight(11).isOdd().select(0x1p-53, 0));
    }

    /** Box and Muller's transform. */
    static Real normal(Real seed, Real position) {
        Real complement = seed.constant(-1).minus(seed);
        Real first = uniform(complement, position.times(2));
        Real second = uniform(complement, position.timesPlus(2, 1));
        Real radius = Logarithm.log(seed.constant(1).minus(first)).times(-2).sqrt();
        return radius.times(Trigonometry.cos(second.times(2 * Math.PI)));
    }

    private static Bits mix(Bits bits) {
        Bits first = bits.xor(bits.shiftedRight(30)).times(0xBF58476D1CE4E5B9L);
        Bits second = first.xor(first.shiftedRight(27)).times(0x94D049BB133111EBL);
        return second.xor(second.shiftedRight(31));
    }
}
