package org.mg.dsl.data.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.source.UnreadableFileException;

/** Reads the titles and headers at the top of a table of numbers, to find where its data starts. */
final class Preamble {

    private final Rows rows;
    private final Separator separator;
    private final Header stated;
    private final List<Row> above = new ArrayList<>();

    /** Those of {@link #above} that could be titles or headers. */
    private final List<Row> texts = new ArrayList<>();

    /** A row that is a header although it has only numbers. */
    private @Nullable Row numericHeader;

    /** Looking ahead reads all the rows, so only one row gets to be R's header. */
    private boolean triedShortHeader;

    Preamble(Rows rows, Separator separator, Header stated) {
        this.rows = rows;
        this.separator = separator;
        this.stated = stated;
    }

    /** Reads up to the first row of data, and that row. */
    Layout read() throws UnreadableFileException {
        for (Row row : rows.all()) {
            if (startsLabelledData(row)) {
                return skipped().layoutWithLabels(nearestNames(), row);
            }
            if (row.hasOnlyNumbers()) {
                if (!isNumericHeader(row)) {
                    return skipped().layout(row);
                }
                numericHeader = row;
            }
            above.add(row);
            if (!row.isComment() && !row.isGap() && !TextRows.isRule(row)) {
                texts.add(row);
            }
        }
        throw withoutData();
    }

    private SkippedRows skipped() {
        return new SkippedRows(above, texts, separator, stated, Optional.ofNullable(numericHeader));
    }

    private boolean isNumericHeader(Row row) throws UnreadableFileException {
        boolean hasHeader = numericHeader != null
                || (!texts.isEmpty() && texts.getLast().filled().size() > 1)
                || texts.stream().anyMatch(text -> TextRows.namesColumnsOf(text, row));
        return !hasHeader
                && switch (stated) {
                    case PRESENT -> true;
                    case ABSENT -> false;
                    case UNSTATED -> ColumnNumbers.isHeader(row, rows);
                };
    }

    private boolean startsLabelledData(Row row) throws UnreadableFileException {
        if (stated == Header.ABSENT || texts.isEmpty() || row.isBlank() || TextRows.isRule(row)) {
            return false;
        }
        Row header = nearestNames();
        boolean leavesCornerEmpty = header.start() == row.start() + 1
                && (TextRows.namesColumnsOf(header, row) || (header.end() > row.end() && header.isAsWideAs(row)));
        boolean isShort = header.start() == 0
                && row.start() == 0
                && header.end() == row.end() - 1
                && header.cells().size() < row.cells().size();
        // A row of units may leave empty what the header above it names.
        return (leavesCornerEmpty || isShort)
                && !row.cell(0).startsWith("//")
                && TextRows.hasValuesAfterLabel(row)
                && texts.stream().noneMatch(text -> text.start() <= row.start() && TextRows.namesColumnsOf(text, row))
                && (leavesCornerEmpty || hasLabelsWithoutHeaderCell(header, row));
    }

    /** The last row of text, unless that only gives the units of the one before. */
    private Row nearestNames() {
        Row last = texts.getLast();
        Row before = texts.get(Math.max(texts.size() - 2, 0));
        return TextRows.isUnits(last) && before.start() <= last.start() && before.end() > last.end() ? before : last;
    }

    /** R's {@code write.table} gives the row names no header cell. */
    private boolean hasLabelsWithoutHeaderCell(Row header, Row first) throws UnreadableFileException {
        if (triedShortHeader
                || (stated == Header.UNSTATED && header.cells().stream().anyMatch(DecimalMark::isNumber))) {
            return false;
        }
        triedShortHeader = true;
        boolean isLoneName = header.end() == 1 && !first.quotesOnlyFirst();
        if (RowLabels.areText(rows, first.line())) {
            // `- 5` and `about 5` are single cells.
            return !(isLoneName && separator == Separator.SPACES);
        }
        // Between spaces, the empty cell above pandas' index cannot be seen.
        boolean counts = RowLabels.countFrom(1, rows, first.line())
                || (separator == Separator.SPACES && RowLabels.countFrom(0, rows, first.line()));
        if (counts && !isLoneName) {
            return true;
        }
        boolean mayBeLabels =
                counts || (header.isIndented() && !first.isIndented() && RowLabels.areIntegers(rows, first.line()));
        if (!mayBeLabels || stated == Header.PRESENT) {
            return mayBeLabels;
        }
        // That has a refusal of its own.
        if (SplitNumbers.couldBeOne(first, separator)) {
            return false;
        }
        throw new Ambiguity(
                header,
                0,
                "the row could be a title, or a header without a name for the row labels; say which, with"
                        + " load(path, \"no header\") or load(path, \"header\")");
    }

    /** The complaint about a file in which no row has only numbers. */
    private UnreadableFileException withoutData() {
        List<Row> numeric = texts.stream()
                .filter(row -> !row.equals(numericHeader))
                .filter(row -> row.cells().stream().anyMatch(TextRows::looksLikeValue))
                .toList();
        if (numeric.isEmpty()) {
            return new UnreadableFileException(
                    texts.isEmpty()
                            ? "it is empty"
                            : numericHeader == null ? "it holds no numbers" : "it holds no numbers below its header");
        }
        int usualEnd = numeric.get(numeric.size() / 2).end();
        Row usual = numeric.stream()
                .filter(row -> row.end() == usualEnd)
                .findFirst()
                .orElseThrow();
        return usual.firstFault(usual.start(), "");
    }
}
