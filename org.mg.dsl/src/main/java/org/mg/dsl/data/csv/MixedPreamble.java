package org.mg.dsl.data.csv;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.source.UnreadableFileException;

/** Finds the layout of a table that has text or missing cells. The shape of its rows shows where it starts, and the kinds of its columns whether it has a header. */
final class MixedPreamble {
    private static final Pattern LIKE_A_DATE = Pattern.compile("\\d{1,4}([-/.])\\w{1,3}\\1\\d{1,4}\\b.*|\\d{4}-\\d\\d");
    private static final int ROWS_TO_JUDGE_BY = 100;

    private final Rows rows;
    private final Header stated;

    /** Without comments, gaps and rules. */
    private final List<Row> plain;

    private final int width;

    MixedPreamble(Rows rows, Header stated) throws UnreadableFileException {
        this.rows = rows;
        this.stated = stated;
        this.plain = rows.from(0).filter(row -> !TextRows.isRule(row)).toList();
        if (plain.isEmpty()) {
            throw new UnreadableFileException("it is empty");
        }
        this.width = Separator.usualWidth(plain);
    }

    /** A number, a date or a truth, as no name is. */
    static boolean isValue(String cell) {
        return DecimalMark.isNumber(cell)
                || LIKE_A_DATE.matcher(cell).matches()
                || cell.equalsIgnoreCase("true")
                || cell.equalsIgnoreCase("false");
    }

    Layout read() throws UnreadableFileException {
        Row firstFull = plain.stream()
                .filter(row -> row.cells().size() == width)
                .findFirst()
                .orElseThrow();
        int position = plain.indexOf(firstFull);
        if (position > 0 && isShortHeader(plain.get(position - 1), firstFull)) {
            return layout(Optional.of(plain.get(position - 1)), true);
        }
        // A spreadsheet fills a title's row with separators.
        Row top = plain.stream()
                .skip(position)
                .filter(row -> row.cells().size() == width && !isTitle(row))
                .findFirst()
                .orElse(firstFull);
        if (isHeader(top)) {
            int margin = plain.stream()
                    .skip(plain.indexOf(top) + 1L)
                    .mapToInt(Row::start)
                    .min()
                    .orElse(top.start());
            return layout(Optional.of(top), top.start() == margin + 1);
        }
        return layout(Optional.empty(), false);
    }

    private boolean isTitle(Row row) {
        return width > 2 && row.filled().size() == 1 && !isValue(row.filled().getFirst());
    }

    /** R's {@code write.table} gives the row names no header cell. */
    private boolean isShortHeader(Row row, Row first) {
        return stated != Header.ABSENT
                && row.cells().size() == width - 1
                && row.filled().size() == width - 1
                && row.cells().stream().noneMatch(MixedPreamble::isValue)
                && (width > 2 || first.quotesOnlyFirst() || stated == Header.PRESENT)
                && !namesValues(first)
                && (rows.allFrom(first.line(), next -> !next.startsWithNumber() || next.quotesOnlyFirst())
                        || RowLabels.countFrom(1, rows, first.line()));
    }

    private List<String> below(Row top, int column) {
        return rows.from(top.line() + 1)
                .limit(ROWS_TO_JUDGE_BY)
                .map(row -> row.cell(column))
                .filter(cell -> !TextRows.isMissing(cell))
                .toList();
    }

    /** Whether it has a word above a column that is mostly values. */
    private boolean namesValues(Row top) {
        return IntStream.range(0, width).anyMatch(column -> {
            List<String> cells =
                    TextRows.isMissing(top.cell(column)) || isValue(top.cell(column)) ? List.of() : below(top, column);
            return !cells.isEmpty()
                    && 2 * cells.stream().filter(MixedPreamble::isValue).count() >= cells.size();
        });
    }

    private boolean isHeader(Row top) throws UnreadableFileException {
        if (stated != Header.UNSTATED) {
            return stated == Header.PRESENT;
        } else if (top.hasOnlyNumbers() && ColumnNumbers.are(top.filled())) {
            return ColumnNumbers.isHeader(top, rows);
        } else if (top.cells().stream().noneMatch(MixedPreamble::isValue)) {
            // Where all is text, a name is told by not coming again in its column.
            return namesValues(top)
                    || IntStream.range(0, width)
                            .noneMatch(column -> below(top, column).contains(top.cell(column))
                                    || (!top.cell(column).isEmpty() && TextRows.isMissing(top.cell(column))));
        } else if (namesValues(top)
                || (isSeries(top) && !rows.from(top.line() + 1).limit(1).allMatch(MixedPreamble::isSeries))) {
            throw new Ambiguity(
                    top,
                    top.start(),
                    "the row could be data or the header; say which, with \"header\" or \"no header\" after the path");
        }
        return false;
    }

    /** Whether its values are years, column numbers or dates, as the header of a wide table has them. */
    private static boolean isSeries(Row row) {
        List<String> values =
                row.cells().stream().filter(MixedPreamble::isValue).toList();
        List<Integer> wholes =
                values.stream().map(Ints::tryParse).filter(Objects::nonNull).toList();
        boolean areYears = wholes.size() == values.size()
                && wholes.stream().allMatch(year -> year >= 1800 && year <= 2200)
                && Comparators.isInStrictOrder(wholes, Comparator.naturalOrder());
        return values.size() > 1
                && (areYears
                        || ColumnNumbers.are(row.filled())
                        || (values.size() > 2 && values.stream().allMatch(LIKE_A_DATE.asMatchPredicate())));
    }

    private Layout layout(Optional<Row> header, boolean hasRowLabels) throws UnreadableFileException {
        List<Row> rest = rows.all().stream()
                .filter(row -> row.line() > header.map(Row::line).orElse(0L))
                .toList();
        Row first = rest.stream()
                .filter(row -> header.isPresent() ? isDataBelowHeader(row) : isData(row))
                .findFirst()
                .orElseThrow(() -> new UnreadableFileException("it holds nothing below its header"));
        List<Row> table = Stream.concat(
                        header.stream(),
                        rows.from(first.line()).filter(row -> row.cells().size() == width))
                .filter(row -> !row.isBlank())
                .toList();
        int start = table.stream().mapToInt(Row::start).min().orElse(0) + (hasRowLabels ? 1 : 0);
        int end = Math.max(start + 1, table.stream().mapToInt(Row::end).max().orElse(width));
        return new Layout(header, first, start, Layout.names(header, first, start, end), hasRowLabels);
    }

    /** Only units above values, rules and narrow comments stand between a header and its data. */
    private boolean isDataBelowHeader(Row row) {
        boolean isUnits = TextRows.isUnits(row)
                && row.cells().stream().noneMatch(MixedPreamble::isValue)
                && IntStream.range(0, width)
                        .allMatch(column -> row.cell(column).isEmpty()
                                || (!TextRows.isMissing(row.cell(column))
                                        && below(row, column).stream().allMatch(MixedPreamble::isValue)));
        return row.isComment()
                ? row.cells().size() == width
                        && row.cell(0).startsWith("#")
                        && row.cells().stream().anyMatch(TextRows::looksLikeValue)
                : !isUnits && !TextRows.isRule(row);
    }

    /** Without a header, only a row that is too narrow, and has no value, can be a title. */
    private boolean isData(Row row) {
        return !row.isComment()
                && !row.isGap()
                && !TextRows.isRule(row)
                && (row.cells().size() >= width || row.cells().stream().anyMatch(MixedPreamble::isValue));
    }
}
