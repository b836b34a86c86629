package org.mg.charts;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A drawing as PNG, by Java 2D. */
public final class Png {
    static {
        System.setProperty("java.awt.headless", "true");
    }

    private Png() {}

    /** Its labels need the system's fonts. */
    public static byte[] of(Drawing drawing, double scale) throws IOException {
        BufferedImage image = HeatMap.blank(Math.round(drawing.width() * scale), Math.round(drawing.height() * scale));
        Graphics2D canvas = image.createGraphics();
        try {
            canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
            canvas.setBackground(new Color(drawing.background()));
            canvas.clearRect(0, 0, image.getWidth(), image.getHeight());
            canvas.scale(scale, scale);
            requireFonts(canvas);
            drawing.marks().forEach(mark -> paint(mark, canvas));
        } finally {
            canvas.dispose();
        }
        return of(image);
    }

    /** Without any, Java throws one of several errors. */
    private static void requireFonts(Graphics2D canvas) throws IOException {
        try {
            canvas.getFontMetrics();
        } catch (RuntimeException | InternalError | LinkageError e) {
            throw new IOException("a PNG needs fontconfig and a font, such as DejaVu Sans", e);
        }
    }

    public static byte[] of(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void paint(Drawing.Mark mark, Graphics2D canvas) {
        switch (mark) {
            case Drawing.Line(var points, int colour, double width) -> {
                Path2D path = new Path2D.Double();
                path.moveTo(points.getFirst().x(), points.getFirst().y());
                points.forEach(point -> path.lineTo(point.x(), point.y()));
                canvas.setColor(new Color(colour));
                canvas.setStroke(new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
                canvas.draw(path);
            }
            case Drawing.Dot(var centre, double radius, int colour) -> {
                canvas.setColor(new Color(colour));
                canvas.fill(new Ellipse2D.Double(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius));
            }
            case Drawing.Label label -> {
                canvas.setColor(new Color(label.colour()));
                canvas.setFont(new Font(Font.SANS_SERIF, label.isTitle() ? Font.BOLD : Font.PLAIN, label.size()));
                double before = switch (label.anchor()) {
                    case START -> 0;
                    case MIDDLE -> 0.5;
                    case END -> 1;
                };
                double x = label.place().x() - before * canvas.getFontMetrics().stringWidth(label.text());
                canvas.drawString(label.text(), (float) x, (float) label.place().y());
            }
            case Drawing.Raster(var area, var pixels) ->
                canvas.drawImage(
                        pixels, (int) area.left(), (int) area.top(), (int) area.width(), (int) area.height(), null);
        }
    }
}
