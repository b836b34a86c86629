package org.mg.dsl.program;

/** A way to make one value of many. */
public enum Reduction {
    SUM(ScalarFunction.ADD, 0),
    MAX(ScalarFunction.MAXIMUM, Double.NEGATIVE_INFINITY),
    MIN(ScalarFunction.MINIMUM, Double.POSITIVE_INFINITY);

    private final ScalarFunction combiner;
    private final double ofNothing;

    Reduction(ScalarFunction combiner, double ofNothing) {
        this.combiner = combiner;
        this.ofNothing = ofNothing;
    }

    public ScalarFunction combiner() {
        return combiner;
    }

    public double ofNothing() {
        return ofNothing;
    }
}
