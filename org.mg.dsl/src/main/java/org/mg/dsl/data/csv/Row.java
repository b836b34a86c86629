package org.mg.dsl.data.csv;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.source.UnreadableFileException;

/**
 * The trimmed cells of one row, and the line that it starts on, counted from 1.
 *
 * @param isComment whether it starts as a comment does; {@link Comments#isRow} has the last word
 * @param quotesOnlyFirst whether the first cell was in quotes, and the second was not
 * @param isIndented whether a space came first, in a file whose separator is spaces
 */
record Row(long line, List<String> cells, boolean isComment, boolean quotesOnlyFirst, boolean isIndented) {
    private static final int LONGEST_QUOTE = 40;

    /** The cell at an index counted from 0; empty past the end of the row. */
    String cell(int index) {
        return index < cells.size() ? cells.get(index) : "";
    }

    /** The index of the first cell that is not empty. */
    int start() {
        int start = 0;
        while (start < cells.size() && cells.get(start).isEmpty()) {
            start++;
        }
        return start;
    }

    /** The index after the last cell that is not empty. */
    int end() {
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return end;
    }

    List<String> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    boolean isBlank() {
        return end() == 0;
    }

    /** A row of only separators. */
    boolean isGap() {
        return cells.size() > 1 && isBlank();
    }

    boolean isAsWideAs(Row other) {
        return end() == other.end() || cells.size() == other.cells.size();
    }

    boolean startsWithNumber() {
        return DecimalMark.isNumber(cell(start()));
    }

    boolean hasOnlyNumbers() {
        return !isBlank() && filled().stream().allMatch(DecimalMark::isNumber);
    }

    static String quoted(String cell) {
        return "'" + Ascii.truncate(cell, LONGEST_QUOTE, "...").replaceAll("\\p{Cntrl}", " ") + "'";
    }

    String place(int index) {
        return place(line, index);
    }

    static String place(long line, int index) {
        return "line " + line + ", column " + (index + 1);
    }

    UnreadableFileException fault(int index, String what) {
        return new UnreadableFileException(place(index) + ": " + what);
    }

    /** The complaint about the first cell from an index on that is no number. */
    UnreadableFileException firstFault(int from, String hint) {
        int index = IntStream.range(from, cells.size())
                .filter(i -> !DecimalMark.isNumber(cell(i)))
                .findFirst()
                .orElse(start() > 0 ? 0 : end());
        return fault(index, complaint(index) + hint);
    }

    /** Why the cell is of no use as a number. */
    String complaint(int index) {
        return complaint(cell(index));
    }

    static String complaint(String cell) {
        return cell.isEmpty() ? "the cell is empty; write nan for a missing value" : quoted(cell) + " is not a number";
    }
}
