package org.mg.debug.live;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.mg.charts.Extent;

/** How a value has changed, in a few characters. It keeps every so many samples, and fewer as there are more. */
final class Sparkline {
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int MOST_SAMPLES = 16;

    private final List<Double> samples = new ArrayList<>();
    private long stride = 1;
    private long count;

    /** The value is worked out only if it is kept. */
    void add(DoubleSupplier value) {
        if (count++ % stride != 0) {
            return;
        } else if (samples.size() == MOST_SAMPLES) {
            IntStream.range(0, MOST_SAMPLES / 2).forEach(i -> samples.remove(i + 1));
            stride *= 2;
        }
        samples.add(value.getAsDouble());
    }

    /** Empty for fewer than two values. One that is not finite is a cross. */
    String text() {
        Extent extent = Extent.of(samples.stream().mapToDouble(sample -> sample));
        return count < 2
                ? ""
                : samples.stream()
                        .map(sample -> Double.isFinite(sample)
                                ? String.valueOf(
                                        BARS.charAt((int) Math.round(extent.fraction(sample) * (BARS.length() - 1))))
                                : "×")
                        .collect(joining());
    }
}
