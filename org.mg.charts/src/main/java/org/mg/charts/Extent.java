package org.mg.charts;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** The lowest and the highest of some finite values. Without any, {@code low} is above {@code high}. */
public record Extent(double low, double high) {
    public static Extent of(DoubleStream values) {
        DoubleSummaryStatistics finite = values.filter(Double::isFinite).summaryStatistics();
        return new Extent(finite.getMin(), finite.getMax());
    }

    public boolean isEmpty() {
        return low > high;
    }

    /** From 0 at the lowest to 1 at the highest. Halving keeps the width of any extent finite. */
    public double fraction(double value) {
        double width = high / 2 - low / 2;
        return width > 0 ? (value / 2 - low / 2) / width : 0.5;
    }
}
