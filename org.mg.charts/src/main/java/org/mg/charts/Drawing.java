package org.mg.charts;

import java.awt.image.BufferedImage;
import java.util.List;

/** Shapes and texts at their places, in pixels from the top left. Colours are 0xRRGGBB. */
public record Drawing(int width, int height, int background, List<Mark> marks) {
    public record Point(double x, double y) {}

    public record Area(double left, double top, double right, double bottom) {
        double width() {
            return right - left;
        }

        double height() {
            return bottom - top;
        }
    }

    /** Which part of a text lies at its place. */
    public enum Anchor {
        START,
        MIDDLE,
        END
    }

    public sealed interface Mark {}

    public record Line(List<Point> points, int colour, double width) implements Mark {}

    public record Dot(Point centre, double radius, int colour) implements Mark {}

    /** Its place is on its baseline. */
    public record Label(Point place, String text, Anchor anchor, int colour, boolean isTitle) implements Mark {
        int size() {
            return isTitle ? 14 : 11;
        }
    }

    /** Stretched over the area, with sharp edges between its pixels. */
    public record Raster(Area area, BufferedImage pixels) implements Mark {}
}
