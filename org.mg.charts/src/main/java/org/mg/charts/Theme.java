package org.mg.charts;

import java.util.List;

/** The colours of a chart, as 0xRRGGBB. */
public enum Theme {
    LIGHT(
            0xffffff,
            0x24292f,
            0x5c6570,
            0xe6e8eb,
            "1f6fd0 d9620f 1c8c4e c8344f 7d4fc4 8c6239 c2479f 0f8f9c 8a8a12 68717a"),
    DARK(
            0x1f1f1f,
            0xe4e4e4,
            0xa6abb2,
            0x363636,
            "62a8ff ffa04d 56cc83 ff7a8c b792f5 d0a070 f48ad6 45d0dc d6d24e a8b1ba");

    final int background;
    final int text;
    final int faintText;
    final int grid;
    private final String series;

    Theme(int background, int text, int faintText, int grid, String series) {
        this.background = background;
        this.text = text;
        this.faintText = faintText;
        this.grid = grid;
        this.series = series;
    }

    int series(int number) {
        List<String> colours = List.of(series.split(" "));
        return Integer.parseInt(colours.get(number % colours.size()), 16);
    }
}
