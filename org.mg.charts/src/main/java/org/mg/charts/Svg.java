package org.mg.charts;

import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;

/** A drawing as SVG. Whatever a label holds stays text. */
public final class Svg {
    /** XML cannot hold these at all. */
    private static final Pattern FORBIDDEN = Pattern.compile("[\\p{Cntrl}\\x{fffe}\\x{ffff}\\p{Cs}]");

    private Svg() {}

    public static String of(Drawing drawing) {
        String head = """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" font-family="sans-serif">
                <rect width="%1$s" height="%2$s" fill="%3$s"/>
                """.formatted(drawing.width(), drawing.height(), colour(drawing.background()));
        return drawing.marks().stream().map(Svg::element).collect(joining("\n", head, "\n</svg>\n"));
    }

    public static String colour(int rgb) {
        return "#%06x".formatted(rgb);
    }

    private static String element(Drawing.Mark mark) {
        return switch (mark) {
            case Drawing.Line(var points, int colour, double width) ->
                "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" stroke-linejoin=\"round\"/>"
                        .formatted(
                                points.stream()
                                        .map(point -> rounded(point.x()) + "," + rounded(point.y()))
                                        .collect(joining(" ")),
                                colour(colour),
                                width);
            case Drawing.Dot(var centre, double radius, int colour) ->
                "<circle cx=\"%s\" cy=\"%s\" r=\"%s\" fill=\"%s\"/>"
                        .formatted(rounded(centre.x()), rounded(centre.y()), radius, colour(colour));
            case Drawing.Label label ->
                "<text x=\"%s\" y=\"%s\" text-anchor=\"%s\" fill=\"%s\" font-size=\"%s\"%s>%s</text>"
                        .formatted(
                                rounded(label.place().x()),
                                rounded(label.place().y()),
                                label.anchor().name().toLowerCase(Locale.ROOT),
                                colour(label.colour()),
                                label.size(),
                                label.isTitle() ? " font-weight=\"bold\"" : "",
                                escaped(label.text()));
            case Drawing.Raster(var area, var pixels) ->
                ("<image x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" preserveAspectRatio=\"none\""
                                + " style=\"image-rendering: pixelated\" href=\"data:image/png;base64,%s\"/>")
                        .formatted(
                                rounded(area.left()),
                                rounded(area.top()),
                                rounded(area.width()),
                                rounded(area.height()),
                                Base64.getEncoder().encodeToString(Png.of(pixels)));
        };
    }

    private static double rounded(double pixels) {
        return Math.rint(pixels * 10) / 10;
    }

    private static String escaped(String text) {
        return FORBIDDEN
                .matcher(text)
                .replaceAll("\uFFFD")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
