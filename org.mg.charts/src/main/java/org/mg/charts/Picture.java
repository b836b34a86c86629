package org.mg.charts;

import java.util.List;
import java.util.Optional;

/** The data of one picture. Nobody changes its arrays. */
@SuppressWarnings("ArrayRecordComponent") // Large, and never compared.
public sealed interface Picture {
    String title();

    /** {@code across} names the horizontal axis, and is empty for an index. */
    record Lines(String title, String across, List<Series> series) implements Picture {}

    /** Without a colour for each point, they all have one. */
    record Scatter(String title, String across, Series points, Optional<Shade> colour) implements Picture {}

    /** It has 1 channel for a heat map, or 3 for red, green and blue. */
    record Image(String title, int rows, int columns, int channels, double[] values) implements Picture {}

    record Series(String name, double[] x, double[] y) {}

    /** The levels are the texts that the values stand for, if they do. */
    record Shade(String name, double[] values, List<String> levels) {}
}
