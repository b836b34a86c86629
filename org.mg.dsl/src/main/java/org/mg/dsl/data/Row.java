package org.mg.dsl.data;

import com.google.common.base.Ascii;
import java.util.List;
import org.mg.dsl.source.UnreadableFileException;

/** The trimmed cells of one row, and the line that it starts on, counted from 1. */
record Row(long line, List<String> cells) {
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

    boolean hasOnlyNumbers() {
        return !isBlank() && filled().stream().allMatch(DecimalMark::isNumber);
    }

    String quote(int index) {
        return "'" + Ascii.truncate(cell(index), LONGEST_QUOTE, "...").replaceAll("\\p{Cntrl}", " ") + "'";
    }

    String place(int index) {
        return "line " + line + ", column " + (index + 1);
    }

    UnreadableFileException fault(int index, String what) {
        return new UnreadableFileException(place(index) + ": " + what);
    }

    /** Why the cell is of no use as a number. */
    String complaint(int index) {
        return cell(index).isEmpty()
                ? "the cell is empty; write nan for a missing value"
                : quote(index) + " is not a number";
    }
}
