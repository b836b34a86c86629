package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;
import org.mg.charts.Chart;
import org.mg.charts.Drawing;
import org.mg.charts.Picture;
import org.mg.charts.PictureFile;
import org.mg.charts.Png;
import org.mg.charts.Svg;
import org.mg.charts.Theme;
import org.mg.dsl.source.UnreadableFileException;

/** Serves {@code mg/pictures}: draws what a run has left in its feed so far. */
final class Gallery {
    /** A title with a step's number in it makes a picture for each step. */
    private static final int MOST_PICTURES = 24;

    private static final int SMALLEST = 120;
    private static final int LARGEST = 4096;

    /**
     * @param logarithmic the numbers of the pictures that are to have such a scale
     * @param scale the pixels of a PNG for each of {@code width}; without it, the images are SVG
     */
    record Parameters(
            String feed,
            int width,
            int height,
            boolean dark,
            @Nullable List<Integer> logarithmic,
            @Nullable Double scale) {}

    record Answer(List<Drawn> pictures) {}

    /** @param image in base 64 */
    record Drawn(int number, String title, boolean hasAxes, String image) {}

    private Gallery() {}

    static Answer draw(Parameters wanted) {
        try {
            List<PictureFile> all = PictureFile.in(Path.of(String.valueOf(wanted.feed)));
            List<PictureFile> files = all.subList(Math.max(0, all.size() - MOST_PICTURES), all.size());

            List<Drawn> pictures = new ArrayList<>();
            for (PictureFile file : files) {
                Optional<Picture> picture = file.read();
                if (picture.isPresent()) {
                    pictures.add(draw(file.number(), picture.get(), wanted));
                }
            }
            return new Answer(pictures);
        } catch (NoSuchFileException _) {
            // A new run is emptying the feed.
            return new Answer(List.of());
        } catch (IOException e) {
            throw Requests.refusal(ResponseErrorCode.RequestFailed, UnreadableFileException.describe(e));
        }
    }

    private static Drawn draw(int number, Picture picture, Parameters wanted) throws IOException {
        Drawing drawing = new Chart(
                        Math.clamp(wanted.width, SMALLEST, LARGEST),
                        Math.clamp(wanted.height, SMALLEST, LARGEST),
                        wanted.dark ? Theme.DARK : Theme.LIGHT,
                        wanted.logarithmic != null && wanted.logarithmic.contains(number))
                .draw(picture);
        byte[] image = wanted.scale == null
                ? Svg.of(drawing).getBytes(UTF_8)
                : Png.of(drawing, Math.clamp(wanted.scale, 1, 4));
        return new Drawn(
                number,
                picture.title(),
                !(picture instanceof Picture.Image),
                Base64.getEncoder().encodeToString(image));
    }
}
