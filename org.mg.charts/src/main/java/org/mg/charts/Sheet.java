package org.mg.charts;

import java.util.ArrayList;
import java.util.List;
import org.mg.charts.Drawing.Anchor;
import org.mg.charts.Drawing.Area;
import org.mg.charts.Drawing.Point;

/** A drawing in the making. A title, a legend and a key each take their room from what is left for the data. */
final class Sheet {
    private static final double PADDING = 12;
    private static final double ROW = 17;

    /** About that of a label's character. Measuring would need the reader's fonts. */
    private static final double CHARACTER_WIDTH = 6.6;

    private static final int MOST_LEGEND_ROWS = 3;

    private final Chart chart;
    private final Theme theme;
    private final List<Drawing.Mark> marks = new ArrayList<>();
    private Area free;

    Sheet(Chart chart, String title) {
        this.chart = chart;
        this.theme = chart.theme();
        this.free = new Area(PADDING, PADDING + ROW + 4, chart.width() - PADDING, chart.height() - PADDING);
        String shown = fitted(title, free.width() * 11 / 15);
        marks.add(new Drawing.Label(new Point(PADDING, PADDING + 11), shown, Anchor.START, theme.text, true));
    }

    Area free() {
        return free;
    }

    void add(Drawing.Mark mark) {
        marks.add(mark);
    }

    Drawing finish() {
        return new Drawing(chart.width(), chart.height(), theme.background, List.copyOf(marks));
    }

    /** Each name has the colour of its position. */
    void legend(List<String> names) {
        double x = free.left();
        int row = 0;
        for (int i = 0; i < names.size(); i++) {
            String name = fitted(names.get(i), free.width() - 24);
            if (x > free.left() && x + widthOf(name) + 12 > free.right()) {
                x = free.left();
                row++;
            }
            if (row == MOST_LEGEND_ROWS) {
                row--;
                break;
            }
            double y = free.top() + row * ROW + 5;
            marks.add(new Drawing.Dot(new Point(x + 4, y), 4, theme.series(i)));
            marks.add(new Drawing.Label(new Point(x + 12, y + 4), name, Anchor.START, theme.text, false));
            x += widthOf(name) + 26;
        }
        free = new Area(free.left(), free.top() + (row + 1) * ROW + 2, free.right(), free.bottom());
    }

    /** A line of text above the data. */
    void caption(String text) {
        label(free.left(), free.top() + 9, fitted(text, free.width()), Anchor.START);
        free = new Area(free.left(), free.top() + ROW, free.right(), free.bottom());
    }

    /** Makes room on the right for {@link #key}. */
    void reserveKey(Extent extent) {
        double texts = Math.max(widthOf(Numerals.of(extent.low(), 3)), widthOf(Numerals.of(extent.high(), 3)));
        free = new Area(free.left(), free.top(), free.right() - texts - 26, free.bottom());
    }

    /** A heat map's colours, beside the data. */
    void key(Extent extent, Area data) {
        double left = data.right() + 10;
        marks.add(new Drawing.Raster(new Area(left, data.top(), left + 10, data.bottom()), HeatMap.key(true)));
        if (!extent.isEmpty()) {
            label(left + 15, data.top() + 9, Numerals.of(extent.high(), 3), Anchor.START);
            label(left + 15, data.bottom(), Numerals.of(extent.low(), 3), Anchor.START);
        }
    }

    /** Draws the grid and its numbers, and gives the area inside. */
    Area axes(Axis across, String name, Axis up) {
        double bottom = free.bottom() - (name.isEmpty() ? ROW - 3 : 2 * ROW - 5);
        List<Axis.Tick> rows = up.ticks((int) Math.max(3, (bottom - free.top()) / 34));
        double left = free.left()
                + rows.stream().mapToDouble(tick -> widthOf(tick.text())).max().orElse(0)
                + 6;
        Area data = new Area(left, free.top() + 4, free.right(), bottom);
        for (Axis.Tick tick : rows) {
            double y = data.bottom() - tick.fraction() * data.height();
            rule(data.left(), y, data.right(), y, theme.grid);
            label(data.left() - 6, y + 4, tick.text(), Anchor.END);
        }
        for (Axis.Tick tick : across.ticks((int) Math.max(3, data.width() / 64))) {
            double x = data.left() + tick.fraction() * data.width();
            rule(x, data.top(), x, data.bottom(), theme.grid);
            label(x, data.bottom() + ROW - 3, tick.text(), Anchor.MIDDLE);
        }
        rule(data.left(), data.bottom(), data.right(), data.bottom(), theme.faintText);
        label(data.left() + data.width() / 2, free.bottom() + 2, name, Anchor.MIDDLE);
        return data;
    }

    /** Through the middle of its pixels, which keeps it sharp. */
    private void rule(double x, double y, double endX, double endY, int colour) {
        marks.add(new Drawing.Line(
                List.of(
                        new Point(Math.floor(x) + 0.5, Math.floor(y) + 0.5),
                        new Point(Math.floor(endX) + 0.5, Math.floor(endY) + 0.5)),
                colour,
                1));
    }

    private void label(double x, double y, String text, Anchor anchor) {
        if (!text.isEmpty()) {
            marks.add(new Drawing.Label(new Point(x, y), text, anchor, theme.faintText, false));
        }
    }

    private static double widthOf(String text) {
        return text.length() * CHARACTER_WIDTH;
    }

    private static String fitted(String text, double width) {
        int most = (int) Math.max(4, width / CHARACTER_WIDTH);
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }
}
