package org.mg.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;

/** One source line with marks under it. Of a long line, only the stretches around the marks' ends are shown. */
final class Excerpt {
    private static final int MAX_WHOLE_LINE = 110;
    private static final int CONTEXT = 18;
    private static final String GAP = " ... ";

    private final List<Diagnostic.Label> marks;
    private final int end;
    private final StringBuilder source = new StringBuilder();

    /** The column of each offset that is shown. */
    private final NavigableMap<Integer, Integer> columns = new TreeMap<>();

    Excerpt(SourceFile file, int line, List<Diagnostic.Label> marks) {
        this.marks = marks;
        this.end = file.lineEnd(line);
        int start = file.lineStart(line);
        int reach = end - start <= MAX_WHOLE_LINE ? MAX_WHOLE_LINE : CONTEXT;
        List<Integer> points = marks.stream()
                .flatMap(mark -> Stream.of(mark.span().start(), endOf(mark)))
                .sorted()
                .toList();
        int offset = start;
        int column = 0;
        for (int point : points) {
            if (point - reach > offset + GAP.length()) {
                source.append(GAP);
                column += GAP.length();
                offset = point - reach - (Character.isLowSurrogate(file.text().charAt(point - reach)) ? 1 : 0);
            }
            while (offset < Math.min(point + reach, end)) {
                int c = file.text().codePointAt(offset);
                String shown = c == '\t' ? "    " : printable(Character.toString(c));
                columns.put(offset, column);
                source.append(shown);
                column += c == '\t' ? shown.length() : width(c);
                offset += Character.charCount(c);
            }
        }
        columns.put(offset, column);
        source.append(offset < end ? GAP.stripTrailing() : "");
    }

    /** Control characters in a user's file must not drive the terminal. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }

    private static int width(int c) {
        if (Character.getType(c) == Character.NON_SPACING_MARK || Character.getType(c) == Character.FORMAT) {
            return 0;
        }
        boolean wide = Character.isIdeographic(c)
                || Character.isEmojiPresentation(c)
                || (c >= 0x3000 && c < 0x3100)
                || (c >= 0xAC00 && c < 0xD7A4);
        return wide ? 2 : 1;
    }

    String source() {
        return source.toString().stripTrailing();
    }

    /** The underlines, then the labels, each in the first row that has room for it. */
    List<String> annotations() {
        StringBuilder underlines = new StringBuilder();
        List<StringBuilder> rows = new ArrayList<>();
        for (Diagnostic.Label mark : marks.stream()
                .sorted(Comparator.comparingInt(label -> label.span().start()))
                .toList()) {
            int from = column(mark.span().start());
            int to = Math.max(from + 1, column(endOf(mark)));
            underlines.repeat(' ', Math.max(0, from - underlines.length()));
            underlines.repeat('^', Math.max(0, to - underlines.length()));
            if (!mark.text().isEmpty()) {
                if (rows.stream().allMatch(row -> row.length() >= from)) {
                    rows.add(new StringBuilder());
                }
                StringBuilder row = rows.stream()
                        .filter(candidate -> candidate.isEmpty() || candidate.length() < from)
                        .findFirst()
                        .orElseThrow();
                row.repeat(' ', from - row.length()).append(printable(mark.text()));
            }
        }
        return Stream.concat(Stream.of(underlines), rows.stream())
                .map(StringBuilder::toString)
                .toList();
    }

    private int endOf(Diagnostic.Label mark) {
        return Math.min(mark.span().end(), end);
    }

    private int column(int offset) {
        return requireNonNull(columns.floorEntry(offset)).getValue();
    }
}
