package org.mg.dsl.source;

import com.google.common.io.Files;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one file, with its lines indexed. Offsets count UTF-16 units; lines and columns count from 0. */
public final class SourceFile {
    public static final int MAX_BYTES = 64 << 20;

    private final String name;
    private final @Nullable Path path;
    private final Path directory;
    private final String text;
    private final int[] lineStarts;

    private SourceFile(String name, @Nullable Path path, Path directory, String text) {
        this(name, path, directory, text, lineStarts(text));
    }

    private SourceFile(String name, @Nullable Path path, Path directory, String text, int[] lineStarts) {
        this.path = path;
        this.name = name;
        this.directory = directory;
        this.text = text;
        this.lineStarts = lineStarts;
    }

    public static SourceFile of(Path path, String text) {
        return new SourceFile(path.toString(), path, path.resolveSibling(""), text);
    }

    /** Text that has no place on disk. The paths in it start from {@code directory}. */
    public static SourceFile unsaved(String name, Path directory, String text) {
        return new SourceFile(name, null, directory, text);
    }

    public static SourceFile read(Path path) throws UnreadableFileException {
        return of(path, TextFiles.read(path, MAX_BYTES));
    }

    private static int[] lineStarts(String text) {
        // indexOf is many times faster than a loop over the characters.
        String ends =
                text.indexOf('\r') < 0 ? text : text.replace("\r\n", " \n").replace('\r', '\n');
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int end = ends.indexOf('\n'); end >= 0; end = ends.indexOf('\n', end + 1)) {
            starts.add(end + 1);
        }
        return starts.build().toArray();
    }

    /** What messages call the file: its path as the user gave it. */
    public String name() {
        return name;
    }

    /** The file's own name, without its folder and its ending. */
    public String stem() {
        return Files.getNameWithoutExtension(name);
    }

    public SourceFile withText(String edited) {
        return new SourceFile(name, path, directory, edited);
    }

    /** For a text that differs from this one only in the span. Only the lines there are searched, since an editor needs this at every key. */
    SourceFile withText(String edited, Span replaced) {
        // A line that the span only touches counts too: the edit may split or join a "\r\n".
        int first = lineOf(Math.max(0, replaced.start() - 1));
        int after = lineOf(replaced.end()) + 1;
        int shift = edited.length() - text.length();
        boolean reachesEnd = after == lineStarts.length;
        int[] middle = lineStarts(
                edited.substring(lineStarts[first], reachesEnd ? edited.length() : lineStarts[after] + shift));
        int kept = reachesEnd ? 0 : lineStarts.length - after - 1;
        int[] starts = Arrays.copyOf(lineStarts, first + middle.length + kept);
        for (int i = 0; i < middle.length; i++) {
            starts[first + i] = lineStarts[first] + middle[i];
        }
        for (int i = 0; i < kept; i++) {
            starts[first + middle.length + i] = lineStarts[after + 1 + i] + shift;
        }
        return new SourceFile(name, path, directory, edited, starts);
    }

    /** The part of this text that another version has replaced: all but their common start and end. */
    public Span changedIn(SourceFile edited) {
        String other = edited.text;
        int shorter = Math.min(text.length(), other.length());
        int start = longest(shorter, (done, more) -> text.regionMatches(done, other, done, more));
        int atEnd = longest(
                shorter - start,
                (done, more) ->
                        text.regionMatches(text.length() - done - more, other, other.length() - done - more, more));
        return new Span(this, start, text.length() - atEnd);
    }

    /** How far a match goes, by bisection, so that long stretches are compared at once. */
    private static int longest(int limit, BiPredicate<Integer, Integer> continues) {
        int done = 0;
        for (int step = Integer.highestOneBit(limit); step > 0; step /= 2) {
            done += step <= limit - done && continues.test(done, step) ? step : 0;
        }
        return done;
    }

    public Optional<Path> path() {
        return Optional.ofNullable(path);
    }

    /** Equal for all versions of one file, by whatever path they were reached. */
    public Object identity() {
        return path == null ? name : realPath(path);
    }

    public boolean isSameFileAs(SourceFile other) {
        return equals(other) || identity().equals(other.identity());
    }

    /** With links resolved, if the file exists. */
    public static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException _) {
            return file.toAbsolutePath().normalize();
        }
    }

    /** How the first line ends. */
    public String lineBreak() {
        return lineStarts.length == 1 ? "\n" : text.substring(lineEnd(0), lineStart(1));
    }

    public Path directory() {
        return directory;
    }

    public String text() {
        return text;
    }

    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }

    public int columnOf(int offset) {
        return offset - lineStarts[lineOf(offset)];
    }

    public int lineStart(int line) {
        return lineStarts[line];
    }

    /** The offset of the line's terminator. */
    public int lineEnd(int line) {
        int end = line + 1 < lineStarts.length ? lineStarts[line + 1] : text.length();
        while (end > lineStarts[line] && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }

    public String line(int line) {
        return text.substring(lineStart(line), lineEnd(line));
    }

    /** The nearest offset that exists: editors may ask about a place past the end of a line or of the file. */
    public int offsetOf(int line, int column) {
        if (line < 0 || line >= lineStarts.length) {
            return line < 0 ? 0 : text.length();
        }
        return lineStart(line) + Math.clamp(column, 0, lineEnd(line) - lineStart(line));
    }

    @Override
    public String toString() {
        return name;
    }
}
