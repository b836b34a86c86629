package org.mg.dsl.data;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.source.UnreadableFileException;

/** Splits text into rows, one at a time. */
final class Rows {
    /** The byte order marks are left by joining files. */
    static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\uFEFF"));

    private static final Pattern ONLY_FIRST_QUOTED = Pattern.compile("\"[^\"]*+\".[^\"\\s]");

    private final String text;
    private final Separator separator;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;

    private Rows(String text, Separator separator) {
        this.text = text;
        this.separator = separator;
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator.character())
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        try {
            this.parser = CSVParser.parse(text, format);
        } catch (IOException e) {
            throw new UncheckedIOException("a string cannot fail to open", e);
        }
        this.records = parser.iterator();
    }

    static Rows of(String text, Separator separator) {
        return new Rows(
                Comments.tame(separator == Separator.SPACES ? withSingleSpaces(text) : text, separator), separator);
    }

    /** An indent becomes a tab, which the parser takes for padding. */
    private static String withSingleSpaces(String text) {
        CharMatcher blank = CharMatcher.anyOf(" \t");
        StringBuilder result = new StringBuilder(text.length());
        text.lines()
                .forEach(line -> result.append(blank.indexIn(line) == 0 ? "\t" : "")
                        .append(blank.trimAndCollapseFrom(line, ' '))
                        .append('\n'));
        return result.toString();
    }

    /** The next row that is neither an empty line nor prose, or null at the end. */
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
            String[] values = record.values();
            Arrays.setAll(values, i -> PADDING.trimFrom(values[i]));
            List<String> cells = Arrays.asList(values);
            int at = (int) record.getCharacterPosition();
            boolean isIndented = separator == Separator.SPACES && text.startsWith("\t", at);
            at += isIndented ? 1 : 0;
            boolean isQuoted = text.startsWith("\"", at);
            // A spreadsheet puts a comment in quotes if it holds the separator.
            boolean isComment = Comments.isComment(cells.getFirst())
                    && (!isQuoted || cells.stream().skip(1).allMatch(String::isEmpty));
            boolean quotesOnlyFirst = isQuoted
                    && ONLY_FIRST_QUOTED.matcher(text).region(at, text.length()).lookingAt();
            Row row = new Row(line, cells, isComment, quotesOnlyFirst, isIndented);
            // In a file of one column, "" tells a missing value from an empty line.
            boolean isEmptyLine = cells.size() == 1 && row.isBlank() && !isQuoted;
            if (!isEmptyLine && !(isComment && Comments.isProse(row, separator))) {
                return row;
            }
        }
    }

    /** Looks ahead: whether all rows from a line on pass the test, in order. Comments and gaps are not tested. */
    boolean allFrom(long line, Predicate<Row> test) throws UnreadableFileException {
        Rows again = new Rows(text, separator);
        for (Row row = again.next(); row != null; row = again.next()) {
            if (row.line() >= line && !row.isComment() && !row.isGap() && !test.test(row)) {
                return false;
            }
        }
        return true;
    }
}
