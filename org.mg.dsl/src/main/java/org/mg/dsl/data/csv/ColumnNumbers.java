package org.mg.dsl.data.csv;

import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.source.UnreadableFileException;

/** pandas calls unnamed columns 0, 1, 2 and so on. Such a header looks like a row of data. */
final class ColumnNumbers {
    private ColumnNumbers() {}

    static boolean are(List<String> cells) {
        return IntStream.range(0, cells.size()).allMatch(i -> cells.get(i).equals(String.valueOf(i)));
    }

    /** Whether a first row of numbers is such a header. Refuses one that could be either. */
    static boolean isHeader(Row top, Rows rows) throws UnreadableFileException {
        long below = top.line() + 1;
        if (!are(top.cells().subList(top.start(), top.end())) || rows.allFrom(below, _ -> false)) {
            return false;
        }
        // pandas gives every float a point or an exponent.
        boolean aboveFloats = rows.allFrom(
                below, row -> row.cells().stream().skip(top.start()).noneMatch(DecimalMark::isPlainInteger));
        boolean besideLabels = top.start() > 0 && rows.allFrom(below, row -> row.start() < top.start());
        if (besideLabels) {
            if (aboveFloats || RowLabels.areText(rows, below) || RowLabels.countFrom(0, rows, below)) {
                return true;
            }
        } else if (top.filled().size() > 1 ? aboveFloats : !aboveFloats) {
            return aboveFloats;
        }
        throw new Ambiguity(
                top,
                top.start(),
                "the row could be data or the numbers of the columns; say which, with"
                        + " load(path, \"header\") or load(path, \"no header\")");
    }
}
