package org.mg.dsl.data.csv;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a row that is not all numbers looks like: names, units, a rule, or data with a fault in it. */
final class TextRows {
    private static final Pattern MISSING_VALUE =
            Pattern.compile("(?i)n/?a|n\\.a\\.|null|none|missing|true|false|#.+|[\\p{Punct}\\p{Pd}\\u2212]{1,2}");

    /** A number with a slip or a unit: {@code 1..5}, {@code 12kg}, {@code $3}, {@code l5}, {@code x1.5}. Not {@code x1}. */
    private static final Pattern DAMAGED_NUMBER = Pattern.compile(
            "(?s)(?=.*\\p{N})(?:(?!\\p{L})\\P{L}*+(?:\\p{L}\\P{L}*+){0,3}|[OolI][\\d.,]+|\\p{L}-?\\d*[.,]\\d+)");

    private static final Pattern WORD_AND_NUMBER = Pattern.compile("\\S+ [-+]?[\\d.,]+|[-+]?[\\d.,]++ ?\\S+");
    private static final Pattern WORD_AND_FRACTION = Pattern.compile("\\S+ [-+]?\\d*[.,]\\d+|[-+]?\\d*[.,]\\d++ ?\\S+");

    private static final Pattern RULE = Pattern.compile("[-=_*+:| ]{3,}");

    /** Anything in brackets, anything with a unit's sign in it, and the common symbols. */
    private static final Pattern UNIT = Pattern.compile("(?s)[(\\[].*[)\\]]|(?!(?i:n/a)$|#).*[/%‰°²³^\\p{Sc}].*"
            + "|[pnuµμmcdhkMG]?(?:[mgsAKNJWVLlΩ]|mol|Hz|Pa|bar|Wh|eV|rad|cal)"
            + "|min|h|ft|in|lb|oz|deg|rpm|ppm|psi|dB|USD|EUR|GBP");

    private static final Set<String> MISSING_CELLS =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "?", "<NA>");

    private TextRows() {}

    /** The marks for a missing cell, by which a table's cell is NaN. */
    static boolean isMissing(String cell) {
        return MISSING_CELLS.contains(cell);
    }

    /** Tools leave the name of an index column empty, and people the last one. */
    static boolean namesColumnsOf(Row row, Row data) {
        return row.end() == data.end()
                || (row.end() < data.end()
                        && row.cells().size() == data.cells().size()
                        && row.filled().size() > 1);
    }

    /** A line drawn under a title or a header. */
    static boolean isRule(Row row) {
        return !row.isBlank() && row.filled().stream().allMatch(RULE.asMatchPredicate());
    }

    static boolean isUnits(Row row) {
        return !row.isBlank() && row.filled().stream().allMatch(UNIT.asMatchPredicate());
    }

    /** Whether the cells after the first could be data, good or bad, rather than names. */
    static boolean hasValuesAfterLabel(Row row) {
        List<String> cells = row.filled().stream().skip(1).toList();
        return cells.stream().anyMatch(DecimalMark::isNumber)
                || cells.stream().allMatch(MISSING_VALUE.asMatchPredicate());
    }

    static boolean isDamagedData(Row row, Row first, boolean isTopRow) {
        if (isRule(row)) {
            return false;
        }
        if (first.end() == 1 && row.end() == 1) {
            // With no neighbours to go by, `Sensor 1` passes for a header only in the top row, and `about 1.5` never.
            Pattern suspicious = isTopRow ? WORD_AND_FRACTION : WORD_AND_NUMBER;
            if (suspicious.matcher(row.cell(0)).matches()) {
                return true;
            }
        }
        List<String> cells = row.filled();
        long numbers = cells.stream().filter(DecimalMark::isNumber).count();
        return cells.stream().allMatch(TextRows::looksLikeValue)
                || 2 * numbers > cells.size()
                || (numbers > 0 && (row.end() == first.end() || row.startsWithNumber()));
    }

    static boolean looksLikeValue(String cell) {
        return DecimalMark.isNumber(cell)
                || MISSING_VALUE.matcher(cell).matches()
                || DAMAGED_NUMBER.matcher(cell).matches();
    }
}
