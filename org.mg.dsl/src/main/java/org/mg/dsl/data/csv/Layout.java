package org.mg.dsl.data.csv;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.dsl.data.table.Column;

/**
 * Where a table's data is.
 *
 * @param header the row that names the columns, or else the nearest title
 * @param first the first row of data
 * @param start the index of the first column of data; those before it are empty, or hold the row labels
 * @param names one for each column of data, and empty where it has none
 */
record Layout(Optional<Row> header, Row first, int start, List<String> names, boolean hasRowLabels) {
    /** For data that reaches as far as its first row does. */
    static Layout of(Optional<Row> header, Optional<Row> naming, Row first, int start, boolean hasRowLabels) {
        return new Layout(header, first, start, names(naming, first, start, first.end()), hasRowLabels);
    }

    /** R's header has no cell above the row labels. */
    static List<String> names(Optional<Row> naming, Row first, int start, int end) {
        int shift = naming.filter(row -> start == 1
                                && row.start() == 0
                                && row.end() == end - 1
                                && row.cells().size() < first.cells().size())
                        .isPresent()
                ? 1
                : 0;
        return IntStream.range(start, end)
                .mapToObj(i ->
                        naming.map(row -> Column.spelled(row.cell(i - shift))).orElse(""))
                .toList();
    }

    int end() {
        return start + names.size();
    }
}
