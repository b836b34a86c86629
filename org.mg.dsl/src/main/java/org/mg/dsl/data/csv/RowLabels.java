package org.mg.dsl.data.csv;

import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.mg.dsl.source.UnreadableFileException;

/** Signs that a first column labels the rows, as pandas' index and R's row names do. */
final class RowLabels {
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:(?:grand )?total[es]?|sum|summe|gesamt|all):?");

    private RowLabels() {}

    /** R puts a label in quotes even if it is a number. */
    static boolean areText(Rows rows, long fromLine) {
        return rows.allFrom(
                fromLine,
                row -> !row.startsWithNumber() || (row.quotesOnlyFirst() && DecimalMark.isPlainInteger(row.cell(0))));
    }

    static boolean areIntegers(Rows rows, long fromLine) {
        return rows.allFrom(fromLine, row -> DecimalMark.isPlainInteger(row.cell(0)));
    }

    /** Refuses a last row that adds up the others, as sheets often have: among the data it would count all twice. */
    static void refuseTotal(Row last, double value, double sumAbove) throws UnreadableFileException {
        // The cells may have been rounded.
        if (Math.abs(value - sumAbove) <= 0.01 * Math.abs(sumAbove)) {
            throw last.fault(last.start(), "the row is the total of those above it; remove it, or start it with //");
        }
    }

    static boolean namesATotal(String label) {
        return TOTAL.matcher(label).matches();
    }

    static boolean countFrom(long first, Rows rows, long fromLine) {
        PrimitiveIterator.OfLong expected =
                LongStream.iterate(first, n -> n + 1).iterator();
        return rows.allFrom(fromLine, row -> row.cell(row.start()).equals(String.valueOf(expected.nextLong())));
    }
}
