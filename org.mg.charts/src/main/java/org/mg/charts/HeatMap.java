package org.mg.charts;

import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.LongToDoubleFunction;

/** Values as colours, from dark blue through green to yellow, which get evenly lighter. What is not finite stands out. */
public record HeatMap(Extent extent) {
    public static final int NAN = 0xff2bd1;
    public static final int INFINITE = 0xff4a1f;
    private static final List<Integer> STOPS = List.of(0x26195c, 0x31508f, 0x24858f, 0x3fb673, 0xa9d93c, 0xfbe840);

    public int colour(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? NAN : INFINITE;
        }
        double place = Math.clamp(extent.fraction(value), 0, 1) * (STOPS.size() - 1);
        int stop = Math.min((int) place, STOPS.size() - 2);
        int colour = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = STOPS.get(stop) >> shift & 0xff;
            int to = STOPS.get(stop + 1) >> shift & 0xff;
            colour |= (int) Math.round(from + (to - from) * (place - stop)) << shift;
        }
        return colour;
    }

    /**
     * A matrix in at most so many pixels. Where several elements share one, it shows their mean, so a single NaN still shows.
     *
     * @param elements by row-major position
     */
    public BufferedImage image(LongToDoubleFunction elements, long rows, long columns, int width, int height) {
        BufferedImage image = blank(Math.min(columns, width), Math.min(rows, height));
        for (int y = 0; y < image.getHeight() && rows > 0; y++) {
            long top = y * rows / image.getHeight();
            long bottom = (y + 1) * rows / image.getHeight();
            for (int x = 0; x < image.getWidth() && columns > 0; x++) {
                long left = x * columns / image.getWidth();
                long right = (x + 1) * columns / image.getWidth();
                double share = 1.0 / (double) ((bottom - top) * (right - left));
                double mean = 0;
                for (long row = top; row < bottom; row++) {
                    for (long column = left; column < right; column++) {
                        mean += share * elements.applyAsDouble(row * columns + column);
                    }
                }
                image.setRGB(x, y, colour(mean));
            }
        }
        return image;
    }

    /** All the colours, from the lowest, as a row or as a column that runs upwards. */
    public static BufferedImage key(boolean isUpright) {
        int steps = 64;
        return new HeatMap(new Extent(0, steps - 1))
                .image(
                        i -> (double) (isUpright ? steps - 1 - i : i),
                        isUpright ? steps : 1,
                        isUpright ? 1 : steps,
                        steps,
                        steps);
    }

    static BufferedImage blank(long width, long height) {
        return new BufferedImage((int) Math.max(1, width), (int) Math.max(1, height), BufferedImage.TYPE_INT_RGB);
    }
}
