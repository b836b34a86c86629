package org.mg.dsl.data.table;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;

/**
 * One column of a table. A missing cell has the value NaN.
 *
 * @param firstCells as the file has them
 * @param levels of a text: its values in the order of their code points. Each cell's value is a position here.
 * @param objection of a text: why it is no number
 */
public record Column(
        String name, Kind kind, long missing, List<String> firstCells, List<String> levels, String objection) {
    public static final int CELLS_SHOWN = 5;

    private static final int LONGEST_SHOWN = 30;

    public enum Kind {
        NUMBER("numbers"),
        TRUTH("true and false, as 1 and 0"),
        DATE("dates, as days since 1970-01-01"),
        TEXT("text");

        private final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    /** A name or a value as a program writes it, in a string that has no escapes. */
    public static String spelled(String text) {
        return text.replace("\r\n", " ").replace('\n', ' ').replace('\r', ' ').replace('"', '\'');
    }

    public String describe() {
        String values = kind == Kind.TEXT ? " with " + levels.size() + (levels.size() == 1 ? " value" : " values") : "";
        String cells = firstCells.stream()
                .map(cell -> cell.isEmpty() ? "(empty)" : Ascii.truncate(spelled(cell), LONGEST_SHOWN, "..."))
                .collect(joining(", "));
        return "A column of " + kind.description + values + "; " + (missing == 0 ? "none" : missing) + " missing."
                + (cells.isEmpty() ? "" : " It starts: " + cells);
    }
}
