package org.mg.charts;

import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.charts.Drawing.Area;
import org.mg.charts.Drawing.Point;

/**
 * How a picture is to be laid out.
 *
 * @param isLogarithmic for the vertical axis
 */
public record Chart(int width, int height, Theme theme, boolean isLogarithmic) {
    private static final int MOST_CATEGORIES = 10;

    /** An image keeps this many pixels for each of the chart's, for screens and files that have more. */
    private static final int DETAIL = 2;

    public Drawing draw(Picture picture) {
        Sheet sheet = new Sheet(this, picture.title());
        switch (picture) {
            case Picture.Lines lines -> draw(lines, sheet);
            case Picture.Scatter scatter -> draw(scatter, sheet);
            case Picture.Image image -> draw(image, sheet);
        }
        return sheet.finish();
    }

    private void draw(Picture.Lines lines, Sheet sheet) {
        List<Picture.Series> all = lines.series();
        sheet.legend(all.stream().map(Chart::legendOf).toList());
        Axis across = new Axis(all.stream().flatMapToDouble(series -> Arrays.stream(series.x())), false);
        Axis up = new Axis(all.stream().flatMapToDouble(series -> Arrays.stream(series.y())), isLogarithmic);
        Area area = sheet.axes(across, lines.across(), up);
        for (int number = 0; number < all.size(); number++) {
            for (List<Point> run : unbroken(placed(all.get(number), across, up, area))) {
                sheet.add(
                        run.size() == 1
                                ? new Drawing.Dot(run.getFirst(), 2, theme.series(number))
                                : new Drawing.Line(thinned(run), theme.series(number), 1.6));
            }
        }
    }

    /** A line has a gap where its values are not finite, which is easily missed. */
    private static String legendOf(Picture.Series series) {
        long gaps = Arrays.stream(series.y()).filter(y -> !Double.isFinite(y)).count();
        return series.name() + (gaps == 0 ? "" : " (" + gaps + " not finite)");
    }

    private static List<Point> placed(Picture.Series series, Axis across, Axis up, Area area) {
        return IntStream.range(0, Math.min(series.x().length, series.y().length))
                .mapToObj(i -> new Point(
                        area.left() + across.fraction(series.x()[i]) * area.width(),
                        area.bottom() - up.fraction(series.y()[i]) * area.height()))
                .toList();
    }

    private static boolean hasPlace(Point point) {
        return Double.isFinite(point.x() + point.y());
    }

    private static List<List<Point>> unbroken(List<Point> points) {
        List<List<Point>> runs = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= points.size(); i++) {
            if (i == points.size() || !hasPlace(points.get(i))) {
                runs.add(points.subList(start, i));
                start = i + 1;
            }
        }
        return runs.stream().filter(run -> !run.isEmpty()).toList();
    }

    /** Of many points in a row within one column of pixels, the ends and the extremes draw the same line. */
    private static List<Point> thinned(List<Point> points) {
        List<Point> kept = new ArrayList<>();
        Comparator<Point> byHeight = Comparator.comparingDouble(Point::y);
        for (int start = 0, end = 1; start < points.size(); end++) {
            if (end == points.size()
                    || (int) points.get(end).x() != (int) points.get(start).x()) {
                List<Point> column = points.subList(start, end);
                kept.addAll(
                        column.size() <= 4
                                ? column
                                : List.of(
                                        column.getFirst(),
                                        Collections.min(column, byHeight),
                                        Collections.max(column, byHeight),
                                        column.getLast()));
                start = end;
            }
        }
        return kept;
    }

    private void draw(Picture.Scatter scatter, Sheet sheet) {
        Picture.Series series = scatter.points();
        Picture.Shade shade = scatter.colour().orElse(new Picture.Shade("", new double[series.x().length], List.of()));
        List<Double> categories = Arrays.stream(shade.values())
                .filter(Double::isFinite)
                .distinct()
                .limit(MOST_CATEGORIES + 1)
                .sorted()
                .boxed()
                .toList();
        boolean isCategorical = categories.size() <= MOST_CATEGORIES
                && categories.stream().allMatch(value -> value == Math.rint(value));
        HeatMap heat = new HeatMap(Extent.of(Arrays.stream(shade.values())));
        if (!isCategorical) {
            sheet.reserveKey(heat.extent());
        } else if (scatter.colour().isPresent()) {
            sheet.legend(categories.stream().map(value -> nameOf(value, shade)).toList());
        }
        sheet.caption(series.name() + (isCategorical ? "" : ", coloured by " + shade.name()));
        Axis across = new Axis(Arrays.stream(series.x()), false);
        Axis up = new Axis(Arrays.stream(series.y()), isLogarithmic);
        Area area = sheet.axes(across, scatter.across(), up);
        List<Point> points = placed(series, across, up, area);
        double radius = points.size() > 2000 ? 1.3 : 2.6;
        Map<Point, Drawing.Dot> byPixel = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(points.size(), shade.values().length); i++) {
            Point point = points.get(i);
            double value = shade.values()[i];
            int colour = isCategorical && Double.isFinite(value)
                    ? theme.series(categories.indexOf(value))
                    : heat.colour(value);
            if (hasPlace(point)) {
                byPixel.put(
                        new Point(Math.rint(point.x()), Math.rint(point.y())), new Drawing.Dot(point, radius, colour));
            }
        }
        byPixel.values().forEach(sheet::add);
        if (!isCategorical) {
            sheet.key(heat.extent(), area);
        }
    }

    private static String nameOf(double category, Picture.Shade shade) {
        return category >= 0 && category < shade.levels().size()
                ? shade.levels().get((int) category)
                : Numerals.of(category);
    }

    private void draw(Picture.Image image, Sheet sheet) {
        Extent extent = Extent.of(Arrays.stream(image.values()));
        boolean isHeat = image.channels() == 1;
        sheet.caption(image.rows() + " x " + image.columns());
        if (isHeat) {
            sheet.reserveKey(extent);
        }
        Area free = sheet.free();
        double scale = Math.min(free.width() / Math.max(1, image.columns()), free.height() / Math.max(1, image.rows()));
        // A very long or very wide matrix is stretched, so that it does not shrink to a line.
        Area area = new Area(
                free.left(),
                free.top(),
                free.left() + Math.max(scale * image.columns(), free.width() / 8),
                free.top() + Math.max(scale * image.rows(), free.height() / 4));
        sheet.add(new Drawing.Raster(
                area,
                isHeat
                        ? new HeatMap(extent)
                                .image(
                                        i -> image.values()[(int) i],
                                        image.rows(),
                                        image.columns(),
                                        DETAIL * width,
                                        DETAIL * height)
                        : inColour(image, extent)));
        if (isHeat) {
            sheet.key(extent, area);
        }
    }

    /** Values run from 0 to 1, or to 255 if some are above 1; any others are stretched to fit. */
    private static BufferedImage inColour(Picture.Image image, Extent extent) {
        Extent scale = extent.low() < 0 || extent.high() > 255 ? extent : new Extent(0, extent.high() > 1.5 ? 255 : 1);
        BufferedImage pixels = HeatMap.blank(image.columns(), image.rows());
        for (int pixel = 0; pixel < image.values().length / 3; pixel++) {
            int colour = 0;
            boolean isKnown = true;
            for (int channel = 0; channel < 3; channel++) {
                double value = image.values()[3 * pixel + channel];
                isKnown &= !Double.isNaN(value);
                colour = colour << 8 | Math.clamp(Math.round(255 * scale.fraction(value)), 0, 255);
            }
            pixels.setRGB(pixel % image.columns(), pixel / image.columns(), isKnown ? colour : HeatMap.NAN);
        }
        return pixels;
    }
}
