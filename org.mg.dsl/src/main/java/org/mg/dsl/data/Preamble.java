package org.mg.dsl.data;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mg.dsl.source.UnreadableFileException;

/** The rows above the first row of numbers. They are titles and headers, unless one is data with a fault in it. */
final class Preamble {
    private static final String HEADER_HINT = "; if this line is a header or a title, start it with #";

    private static final Pattern MISSING_VALUE =
            Pattern.compile("(?i)n/?a|n\\.a\\.|null|none|missing|true|false|#.+|[\\p{Punct}\\p{Pd}\\u2212]{1,2}");

    /** A number with a slip or a unit: {@code 1..5}, {@code 12kg}, {@code $3}, {@code l5}, {@code x1.5}. Not {@code x1}. */
    private static final Pattern DAMAGED_NUMBER = Pattern.compile(
            "(?s)(?=.*\\p{N})(?:(?!\\p{L})\\P{L}*+(?:\\p{L}\\P{L}*+){0,3}|[OolI][\\d.,]+|\\p{L}-?\\d*[.,]\\d+)");

    private static final Pattern WORD_AND_NUMBER = Pattern.compile("\\S+ [-+]?[\\d.,]+|[-+]?[\\d.,]++ ?\\S+");
    private static final Pattern WORD_AND_FRACTION = Pattern.compile("\\S+ [-+]?\\d*[.,]\\d+|[-+]?\\d*[.,]\\d++ ?\\S+");

    /** A rule under a title or a header. */
    private static final Pattern RULE = Pattern.compile("[-=_*+:| ]{4,}");

    private Preamble() {}

    /** The row that names the columns of the data that starts with {@code first}; or else the nearest title. */
    static Optional<Row> header(List<Row> above, Row first, Separator separator) throws UnreadableFileException {
        Optional<Row> names = above.reversed().stream()
                .filter(row -> namesColumnsOf(row, first) && !isDamagedData(row, first, above))
                .findFirst();
        long namesLine = names.map(Row::line).orElse(0L);
        for (Row row : above) {
            // A title may hold numbers once a header stands between it and the data.
            boolean mayBeData = row.line() > namesLine || (row.end() == first.end() && startsWithNumber(row));
            if (mayBeData && isDamagedData(row, first, above)) {
                throw firstFault(row, HEADER_HINT);
            }
        }
        if (names.isPresent()) {
            return names;
        }
        if (above.isEmpty()) {
            return Optional.empty();
        }
        Row last = above.getLast();
        if (last.end() > first.end() && last.end() <= first.cells().size()) {
            throw first.fault(first.end(), first.complaint(first.end()));
        }
        // Between spaces, a name of two words looks like two names.
        if (separator != Separator.SPACES && last.filled().size() > 1) {
            throw first.fault(
                    Math.min(first.end(), last.end()),
                    "the row ends at column %d, but the header in line %d at column %d; if that line is a title, start it with #"
                            .formatted(first.end(), last.line(), last.end()));
        }
        return Optional.of(last);
    }

    /** Tools leave the name of an index column empty, and people the last one. */
    static boolean namesColumnsOf(Row row, Row data) {
        return row.end() == data.end()
                || (row.filled().size() > 1
                        && row.end() < data.end()
                        && row.cells().size() == data.end());
    }

    /** The complaint about a file in which no row has only numbers. */
    static UnreadableFileException withoutData(List<Row> rows) {
        List<Row> numeric = rows.stream()
                .filter(row -> row.cells().stream().anyMatch(Preamble::looksLikeValue))
                .toList();
        if (numeric.isEmpty()) {
            return new UnreadableFileException(rows.isEmpty() ? "it is empty" : "it holds no numbers");
        }
        int usualEnd = numeric.get(numeric.size() / 2).end();
        return firstFault(
                numeric.stream()
                        .filter(row -> row.end() == usualEnd)
                        .findFirst()
                        .orElseThrow(),
                "");
    }

    private static boolean isDamagedData(Row row, Row first, List<Row> above) {
        List<String> cells = row.filled();
        if (!cells.isEmpty() && cells.stream().allMatch(RULE.asMatchPredicate())) {
            return false;
        }
        if (first.end() == 1 && row.end() == 1) {
            // With no neighbours to go by, `Sensor 1` passes for a header only in the top row, and `about 1.5` never.
            Pattern suspicious = row.line() == above.getFirst().line() ? WORD_AND_FRACTION : WORD_AND_NUMBER;
            if (suspicious.matcher(row.cell(0)).matches()) {
                return true;
            }
        }
        long numbers = cells.stream().filter(DecimalMark::isNumber).count();
        return cells.stream().allMatch(Preamble::looksLikeValue)
                || 2 * numbers > cells.size()
                || (numbers > 0 && (row.end() == first.end() || startsWithNumber(row)));
    }

    private static boolean startsWithNumber(Row row) {
        return DecimalMark.isNumber(row.cell(row.start()));
    }

    private static boolean looksLikeValue(String cell) {
        return DecimalMark.isNumber(cell)
                || MISSING_VALUE.matcher(cell).matches()
                || DAMAGED_NUMBER.matcher(cell).matches();
    }

    private static UnreadableFileException firstFault(Row row, String hint) {
        int index = IntStream.range(row.start(), row.end())
                .filter(i -> !DecimalMark.isNumber(row.cell(i)))
                .findFirst()
                .orElse(0);
        return row.fault(index, row.complaint(index) + hint);
    }
}
