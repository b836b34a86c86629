package org.mg.debug.values;

import static java.util.stream.Collectors.joining;

import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import org.mg.charts.Extent;
import org.mg.charts.Numerals;

/** The range and the mean of the finite elements, and how many are not. */
public record Statistics(Extent extent, double mean, long nans, long infinities) {
    static Statistics of(LongToDoubleFunction elements, long count) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        double sum = 0;
        long nans = 0;
        long infinities = 0;
        // A power of two, which loses no digits, keeps the sum of the largest values finite.
        double scale = 1.0 / (double) Long.highestOneBit(2 * count + 1);
        for (long i = 0; i < count; i++) {
            double value = elements.applyAsDouble(i);
            if (Double.isNaN(value)) {
                nans++;
            } else if (Double.isInfinite(value)) {
                infinities++;
            } else {
                low = value < low ? value : low;
                high = value > high ? value : high;
                sum += value * scale;
            }
        }
        return new Statistics(
                new Extent(low, high), sum / (double) (count - nans - infinities) / scale, nans, infinities);
    }

    String text() {
        return Stream.of(
                        extent.isEmpty()
                                ? ""
                                : Numerals.of(extent.low(), 4) + " to " + Numerals.of(extent.high(), 4) + ", mean "
                                        + Numerals.of(mean, 4),
                        nans == 0 ? "" : nans + " NaN",
                        infinities == 0 ? "" : infinities + " infinite")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }
}
