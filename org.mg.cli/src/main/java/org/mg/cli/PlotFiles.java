package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.mg.charts.Chart;
import org.mg.charts.Drawing;
import org.mg.charts.PictureFile;
import org.mg.charts.Png;
import org.mg.charts.Svg;
import org.mg.charts.Theme;
import org.mg.codegen.toolchain.Scratch;

/** For {@code --plots}: draws each picture of a run as SVG and PNG, in a file named after its title. */
final class PlotFiles {
    private static final Chart CHART = new Chart(720, 440, Theme.LIGHT, false);
    private static final int LONGEST_NAME = 60;

    private PlotFiles() {}

    /**
     * Gives the run a folder for its pictures' data. One that fails still leaves what it has drawn.
     *
     * @param write puts the bytes at the path
     */
    static void during(Path folder, BiConsumer<Path, byte[]> write, Consumer<Path> run) {
        Scratch.use(feed -> {
            try {
                run.accept(feed);
            } finally {
                write(feed, folder, write);
            }
            return feed;
        });
    }

    private static void write(Path feed, Path folder, BiConsumer<Path, byte[]> write) {
        Set<String> names = new HashSet<>();
        Map<String, Drawing> drawings = new LinkedHashMap<>();
        try {
            for (PictureFile file : PictureFile.in(feed)) {
                file.read().ifPresent(picture -> drawings.put(freshName(picture.title(), names), CHART.draw(picture)));
            }
            drawings.forEach((name, drawing) ->
                    write.accept(folder.resolve(name + ".svg"), Svg.of(drawing).getBytes(UTF_8)));
            for (Map.Entry<String, Drawing> drawing : drawings.entrySet()) {
                write.accept(folder.resolve(drawing.getKey() + ".png"), Png.of(drawing.getValue(), 2));
            }
        } catch (IOException e) {
            throw Exit.cannotWrite(folder, e);
        }
    }

    /** Of letters, digits and dashes, and unlike the others even where case does not count. */
    private static String freshName(String title, Set<String> taken) {
        String words = title.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "-")
                .replaceAll("^-|-$", "");
        String stem = words.isEmpty()
                ? "picture"
                : words.codePoints()
                        .limit(LONGEST_NAME)
                        .mapToObj(Character::toString)
                        .collect(joining());
        String name = stem;
        for (int number = 2; !taken.add(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }
}
