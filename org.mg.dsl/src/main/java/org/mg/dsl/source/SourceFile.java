package org.mg.dsl.source;

import com.google.common.io.Files;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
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
        this.path = path;
        this.name = name;
        this.directory = directory;
        this.text = text;
        this.lineStarts = lineStarts(text);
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
        IntStream.Builder starts = IntStream.builder().add(0);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                starts.add(i + 1);
            }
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
