package org.mg.charts;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A scale with round numbers to mark on it. A logarithmic one has no place for 0 or less. */
final class Axis {
    record Tick(double fraction, String text) {}

    private static final double MARGIN = 0.04;

    private final boolean isLogarithmic;
    private final Extent extent;

    Axis(DoubleStream values, boolean isLogarithmic) {
        this.isLogarithmic = isLogarithmic;
        Extent data = Extent.of(values.map(this::scaled));
        double margin = data.high() > data.low()
                ? MARGIN * data.high() - MARGIN * data.low()
                : Math.max(1, Math.abs(data.low()) * MARGIN);
        this.extent = data.isEmpty()
                ? new Extent(0, 1)
                : new Extent(
                        Math.max(-Double.MAX_VALUE, data.low() - margin),
                        Math.min(Double.MAX_VALUE, data.high() + margin));
    }

    private double scaled(double value) {
        return isLogarithmic ? Math.log10(value) : value;
    }

    /** From 0 to 1, and not finite for a value that has no place. */
    double fraction(double value) {
        return extent.fraction(scaled(value));
    }

    List<Tick> ticks(int most) {
        if (!isLogarithmic) {
            return ticksAt(multiples(extent, most, 0));
        } else if (extent.high() - extent.low() >= 2) {
            return ticksAt(multiples(extent, most, 1).map(exponent -> Math.pow(10, exponent)));
        } else if (extent.high() - extent.low() >= 0.8) {
            return ticksAt(IntStream.rangeClosed((int) Math.floor(extent.low()), (int) Math.ceil(extent.high()))
                    .asDoubleStream()
                    .flatMap(exponent -> DoubleStream.of(1, 2, 5).map(digit -> digit * Math.pow(10, exponent))));
        }
        return ticksAt(multiples(new Extent(Math.pow(10, extent.low()), Math.pow(10, extent.high())), most, 0));
    }

    private List<Tick> ticksAt(DoubleStream values) {
        return values.mapToObj(value -> new Tick(fraction(value), Numerals.of(value, 12)))
                .filter(tick -> tick.fraction >= 0 && tick.fraction <= 1)
                .toList();
    }

    /** Of 1, 2 or 5 times a power of ten. */
    private static DoubleStream multiples(Extent extent, int most, double leastStep) {
        double rough = Math.max(leastStep, extent.high() / most - extent.low() / most);
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 5)
                .map(digit -> digit * power)
                .filter(round -> round >= rough)
                .findFirst()
                .orElse(10 * power);
        double first = Math.ceil(extent.low() / step);
        return IntStream.rangeClosed(0, most).mapToDouble(i -> (first + i) * step);
    }
}
