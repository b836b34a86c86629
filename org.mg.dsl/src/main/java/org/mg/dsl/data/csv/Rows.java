package org.mg.dsl.data.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The first rows of a file, from which its layout is worked out. */
record Rows(List<Row> all) {
    private static final int MOST_ROWS = 10_000;
    private static final int FEWEST_ROWS = 100;
    private static final int ENOUGH_CELLS = 20_000;

    static Rows of(BufferedReader lines, Separator separator) throws IOException {
        try (Cells cells = new Cells(lines, separator)) {
            List<Row> rows = new ArrayList<>();
            for (long seen = 0;
                    rows.size() < (seen < ENOUGH_CELLS ? MOST_ROWS : FEWEST_ROWS) && cells.advance();
                    seen += cells.count()) {
                rows.add(cells.row());
            }
            return new Rows(List.copyOf(rows));
        }
    }

    /** Those from a line on, but for comments and gaps. */
    Stream<Row> from(long line) {
        return all.stream().filter(row -> row.line() >= line && !row.isComment() && !row.isGap());
    }

    /** Whether they all pass the test, in order. */
    boolean allFrom(long line, Predicate<Row> test) {
        return from(line).allMatch(test);
    }
}
