package org.mg.dsl.ui.documents;

import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Where the lines of a text start. Places outside the text are moved to the nearest one inside. */
public final class Lines {
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    private final String text;
    private final int[] starts;

    public Lines(String text) {
        this.text = text;
        starts = IntStream.concat(
                        IntStream.of(0), LINE_BREAK.matcher(text).results().mapToInt(MatchResult::end))
                .toArray();
    }

    public Position position(int offset) {
        int inside = Math.clamp(offset, 0, text.length());
        int found = Arrays.binarySearch(starts, inside);
        int line = found >= 0 ? found : -found - 2;
        return new Position(line, inside - starts[line]);
    }

    public Range range(int offset, int length) {
        return new Range(position(offset), position(offset + length));
    }

    public int offset(Position position) {
        int line = position.getLine();
        return line >= starts.length
                ? text.length()
                : start(line) + Math.min(position.getCharacter(), end(line) - start(line));
    }

    public IRegion region(Range range) {
        int start = offset(range.getStart());
        return new Region(start, Math.max(0, offset(range.getEnd()) - start));
    }

    public int start(int line) {
        return line < starts.length ? starts[line] : text.length();
    }

    /** The line's text, without its line break. */
    public String line(int line) {
        return text.substring(start(line), end(line));
    }

    private int end(int line) {
        int end = start(line + 1);
        while (end > start(line) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }
}
