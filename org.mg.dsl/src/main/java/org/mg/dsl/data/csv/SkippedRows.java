package org.mg.dsl.data.csv;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.source.UnreadableFileException;

/**
 * Finds the header among the rows above the data, and refuses the file if one of them could be data itself.
 *
 * @param texts those of {@code all} that could be titles or headers
 */
record SkippedRows(List<Row> all, List<Row> texts, Separator separator, Header stated, Optional<Row> numericHeader) {
    /** What is left of a number that a spreadsheet cannot fit, or a number such as {@code #1}. */
    private static final Pattern HASHED_NUMBER = Pattern.compile("#+[-+.,\\d]*");

    Layout layoutWithLabels(Row header, Row first) throws UnreadableFileException {
        int start = first.start() + 1;
        if (header.end() > first.end()) {
            throw first.firstFault(start, "");
        }
        if (stated == Header.UNSTATED && numericHeader.isEmpty() && isDamagedData(header, first)) {
            throw couldBeHeader(header);
        }
        Layout layout = Layout.of(Optional.of(header), Optional.of(header), first, start, true);
        refuseDamagedData(Optional.of(header), first);
        refuseRowsBelow(lastToNameAll(layout).orElse(header), layout);
        return layout;
    }

    Layout layout(Row first) throws UnreadableFileException {
        Optional<Row> header = header(first);
        refuseDamagedData(header, first);
        if (header.isEmpty()) {
            Layout layout = Layout.of(title(first), Optional.empty(), first, first.start(), false);
            refuseRowsWithoutHeader(layout);
            return layout;
        }
        if (stated == Header.ABSENT) {
            throw header.get().firstFault(first.start(), "; if this line is a title, start it with #");
        }
        // A sheet may have empty columns to the left of its table. A column with a name is not one of them.
        int firstNamed = texts.stream()
                .filter(row -> TextRows.namesColumnsOf(row, first))
                .mapToInt(Row::start)
                .min()
                .orElseThrow();
        if (firstNamed > first.start()) {
            throw header.get()
                    .fault(firstNamed - 1, "the column has no name; only one column, of row labels, may lack it");
        }
        Layout layout = Layout.of(
                header,
                Optional.of(aboveUnits(header.get(), first)),
                first,
                Math.min(first.start(), header.get().start()),
                false);
        refuseRowsBelow(lastToNameAll(layout).orElse(header.get()), layout);
        return layout;
    }

    /** The nearest row of names. If the program says that there is one, they may look like numbers. */
    private Optional<Row> header(Row first) {
        List<Row> fitting = texts.stream()
                .filter(row -> TextRows.namesColumnsOf(row, first))
                .toList();
        return fitting.reversed().stream()
                .filter(row -> !isDamagedData(row, first))
                .findFirst()
                .or(() -> fitting.stream()
                        .filter(row -> stated == Header.PRESENT || numericHeader.equals(Optional.of(row)))
                        .findFirst());
    }

    /** The names, if this row only gives their units. */
    private Row aboveUnits(Row header, Row first) {
        int position = texts.indexOf(header);
        return position > 0 && TextRows.isUnits(header) && TextRows.namesColumnsOf(texts.get(position - 1), first)
                ? texts.get(position - 1)
                : header;
    }

    private Optional<Row> lastToNameAll(Layout layout) {
        int end = layout.end();
        return texts.reversed().stream()
                .filter(row -> row.end() == end
                        && IntStream.range(layout.start(), end)
                                .noneMatch(i -> row.cell(i).isEmpty()))
                .findFirst();
    }

    private Optional<Row> title(Row first) throws UnreadableFileException {
        if (texts.isEmpty()) {
            return Optional.empty();
        }
        Row last = texts.getLast();
        if (last.end() > first.end() && last.end() <= first.cells().size()) {
            throw first.fault(first.end(), first.complaint(first.end()));
        }
        // Between spaces, a name of two words looks like two names.
        if ((separator != Separator.SPACES && last.filled().size() > 1) || numericHeader.isPresent()) {
            throw first.fault(
                    Math.min(first.end(), last.end()),
                    "the row ends at column %d, but the header in line %d at column %d; if that line is a title, start it with #"
                            .formatted(first.end(), last.line(), last.end()));
        }
        return Optional.of(last);
    }

    private void refuseDamagedData(Optional<Row> header, Row first) throws UnreadableFileException {
        long headerLine = header.map(Row::line).orElse(0L);
        for (Row row : texts) {
            // A title may hold numbers once a header stands between it and the data.
            boolean mayBeData = row.line() > headerLine
                    || (row.line() < headerLine && row.end() == first.end() && row.startsWithNumber());
            if (mayBeData && !numericHeader.equals(Optional.of(row)) && isDamagedData(row, first)) {
                throw header.isEmpty() ? couldBeHeader(row) : row.firstFault(first.start(), Comments.HINT);
            }
        }
    }

    /** Only units and rules may stand between a whole header and the data. */
    private void refuseRowsBelow(Row header, Layout layout) throws UnreadableFileException {
        for (Row row : all.subList(all.indexOf(header) + 1, all.size())) {
            boolean isData;
            if (row.isComment()) {
                isData = Comments.isRow(row, layout) && isDamagedData(row, layout.first());
            } else if (TextRows.isRule(row)) {
                isData = row.start() > layout.start();
            } else {
                // Between spaces, the header may be a title with as many words as there are columns.
                isData = (separator != Separator.SPACES || row.cells().contains("")) && !TextRows.isUnits(row);
            }
            if (isData) {
                throw row.firstFault(layout.start(), Comments.HINT);
            }
        }
    }

    /** With no header, a comment is most likely one, and a gap is the empty top of a sheet. */
    private void refuseRowsWithoutHeader(Layout layout) throws UnreadableFileException {
        for (Row row : all) {
            boolean isData = row.isGap()
                    ? stated == Header.ABSENT && texts.isEmpty()
                    : row.isComment() && Comments.isRow(row, layout) && startsWithHashedNumber(row, layout.first());
            if (isData) {
                throw row.firstFault(layout.start(), Comments.HINT);
            }
        }
    }

    /** Not {@code #0,1,2}, which is a header, nor the line of hashes that frames a comment. */
    private static boolean startsWithHashedNumber(Row row, Row first) {
        List<String> cells = row.filled().stream()
                .map(cell -> cell.startsWith("#") ? cell.substring(1) : cell)
                .toList();
        return HASHED_NUMBER.matcher(row.cell(0)).matches()
                && !ColumnNumbers.are(cells)
                && (cells.stream().anyMatch(DecimalMark::isNumber) || (row.line() == 1 && first.line() == 2));
    }

    private boolean isDamagedData(Row row, Row first) {
        return TextRows.isDamagedData(row, first, row.line() == texts.getFirst().line());
    }

    private UnreadableFileException couldBeHeader(Row row) {
        return row.firstFault(
                row.start(),
                stated == Header.UNSTATED
                        ? "; if this line is the header, use load(path, \"header\"), and if it is a title, start it with #"
                        : "; if this line is a title, start it with #");
    }
}
