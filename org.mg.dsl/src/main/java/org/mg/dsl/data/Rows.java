package org.mg.dsl.data;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.source.UnreadableFileException;

/** Splits text into rows, one at a time. */
final class Rows {
    /** The byte order marks are left by joining files. */
    static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\uFEFF"));

    private final String text;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    Rows(String text, Separator separator) {
        this.text = separator == Separator.SPACES ? withSingleSpaces(text) : text;
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator.character())
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        try {
            this.parser = CSVParser.parse(this.text, format);
        } catch (IOException e) {
            throw new UncheckedIOException("a string cannot fail to open", e);
        }
        this.records = parser.iterator();
    }

    private static String withSingleSpaces(String text) {
        CharMatcher blank = CharMatcher.anyOf(" \t");
        StringBuilder result = new StringBuilder(text.length());
        text.lines()
                .forEach(line ->
                        result.append(blank.trimAndCollapseFrom(line, ' ')).append('\n'));
        return result.toString();
    }

    /** The next row that is neither blank nor a comment, or null at the end. */
    @Nullable
    Row next() throws UnreadableFileException {
        while (true) {
            long line = parser.getCurrentLineNumber() + 1;
            try {
                if (!records.hasNext()) {
                    return null;
                }
            } catch (UncheckedIOException _) {
                throw new UnreadableFileException("line " + line + ": a quote is opened and never closed");
            }
            CSVRecord record = records.next();
            String[] cells = record.values();
            Arrays.setAll(cells, i -> PADDING.trimFrom(cells[i]));
            Row row = new Row(line, Arrays.asList(cells));
            // A spreadsheet puts a comment in quotes if it holds the separator.
            if (row.isBlank() ? isLoneMissingValue(record) : !Comments.isComment(row.cell(0))) {
                return row;
            }
        }
    }

    /** In a file of one column, {@code ""} tells a missing value from a blank line. */
    private boolean isLoneMissingValue(CSVRecord record) {
        return record.size() == 1 && text.startsWith("\"", (int) record.getCharacterPosition());
    }
}
