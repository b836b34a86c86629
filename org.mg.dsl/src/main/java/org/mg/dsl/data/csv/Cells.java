package org.mg.dsl.data.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Goes through a text's records with FastCSV. It holds the trimmed cells of one at a time, with no string for each. */
final class Cells extends CsvCallbackHandler<Cells> implements AutoCloseable {
    /** The byte order marks are left by joining files. */
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\uFEFF"));

    private final Separator separator;
    private final CloseableIterator<Cells> records;
    private char[] text = new char[256];

    /** Where each cell starts in the text, and then where the last ends. */
    private int[] bounds = new int[16];

    /** The value of each cell that is only digits, and NaN for each other. */
    private double[] wholes = new double[16];

    /** The index after the last of those others. */
    private int wholeFrom;

    private int count;
    private long line;
    private int quotes;
    private boolean isIndented;

    Cells(BufferedReader lines, Separator separator) {
        this(separator, new StrictLines(lines, separator));
    }

    /** For a whole file. A few lines do not repay the second thread and its buffers. */
    static Cells readingAhead(BufferedReader lines, Separator separator) {
        return new Cells(separator, new ReadAhead(new StrictLines(lines, separator)));
    }

    private Cells(Separator separator, Reader strictText) {
        this.separator = separator;
        this.records = de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator(separator.character())
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(TextSource.MAX_LINE)
                .build(this, strictText)
                .iterator();
    }

    /** Moves on to the next record that is neither an empty line nor prose, if there is one. */
    boolean advance() throws IOException {
        try {
            while (records.hasNext()) {
                records.next();
                // In a file of one column, "" tells a missing value from an empty line.
                boolean isEmptyLine = count <= 1 && bounds[count] == 0 && quotes == 0;
                if (!isEmptyLine && !(isComment() && Comments.isProse(row(), separator))) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } catch (CsvParseException e) {
            throw new IOException(
                    "line " + line + ": a quote is opened and not closed within " + (TextSource.MAX_LINE >> 20)
                            + " MiB",
                    e);
        }
    }

    long line() {
        return line;
    }

    int count() {
        return count;
    }

    boolean isEmpty(int index) {
        return index >= count || bounds[index] == bounds[index + 1];
    }

    /** The index after the last cell that is not empty. */
    int end() {
        int end = count;
        while (end > 0 && isEmpty(end - 1)) {
            end--;
        }
        return end;
    }

    String text(int index) {
        return isEmpty(index) ? "" : new String(text, bounds[index], bounds[index + 1] - bounds[index]);
    }

    /** Gives the values of the cells from this one on that are only digits, and NaN for the others. */
    void wholes(int first, double[] into) {
        System.arraycopy(wholes, first, into, 0, into.length);
    }

    /** Whether all the cells from this one on are only digits. */
    boolean areWhole(int first) {
        return wholeFrom <= first;
    }

    /** See {@link PlainNumbers#read}. */
    double plainNumber(int index, char mark) {
        return isEmpty(index) ? Double.NaN : PlainNumbers.read(text, bounds[index], bounds[index + 1], mark);
    }

    /** A spreadsheet puts a comment in quotes if it holds the separator. */
    boolean isComment() {
        return !isEmpty(0)
                && "#%/`".indexOf(text[0]) >= 0
                && Comments.isComment(text(0))
                && ((quotes & 1) == 0 || end() == 1);
    }

    Row row() {
        return new Row(
                line,
                IntStream.range(0, count).mapToObj(this::text).toList(),
                isComment(),
                quotes == 1 && !isEmpty(1),
                isIndented);
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        count = 0;
        wholeFrom = 0;
        quotes = 0;
        isIndented = false;
    }

    /** Digits are added up as they are copied. Such cells are so short that a second loop would double their cost. */
    @Override
    protected void addField(char[] buffer, int offset, int length, boolean isQuoted) {
        int index = count;
        int start = bounds[index];
        if (start + length > text.length || index + 2 > bounds.length) {
            makeRoom(start + length);
        }
        char[] copy = text;
        long whole = 0;
        int digits = 0;
        for (; digits < length; digits++) {
            char next = buffer[offset + digits];
            if (next < '0' || next > '9') {
                break;
            }
            copy[start + digits] = next;
            whole = 10 * whole + (next - '0');
        }
        if (digits < length || length == 0 || length > PlainNumbers.EXACT_DIGITS || isQuoted) {
            addText(buffer, offset, length, isQuoted);
            return;
        }
        wholes[index] = (double) whole;
        bounds[index + 1] = start + length;
        count = index + 1;
    }

    /** For one more cell, and so many characters in all. */
    private void makeRoom(int characters) {
        if (characters > text.length) {
            text = Arrays.copyOf(text, 2 * characters);
        }
        if (count + 2 > bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            wholes = Arrays.copyOf(wholes, bounds.length);
        }
    }

    /** Of the first two cells, {@link #quotes} has a bit for each that was in quotes. */
    private void addText(char[] buffer, int offset, int length, boolean isQuoted) {
        if (length == 0 && !isQuoted && separator == Separator.SPACES) {
            isIndented |= count == 0;
            return;
        }
        int from = offset;
        int to = offset + length;
        while (from < to && isPadding(buffer[from])) {
            from++;
        }
        while (from < to && isPadding(buffer[to - 1])) {
            to--;
        }
        int end = bounds[count];
        System.arraycopy(buffer, from, text, end, to - from);
        wholes[count] = Double.NaN;
        wholeFrom = count + 1;
        quotes |= isQuoted && count < 2 ? 1 << count : 0;
        bounds[++count] = end + to - from;
    }

    private static boolean isPadding(char character) {
        return (character <= ' ' || character > '~') && PADDING.matches(character);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("FastCSV was not asked for comments");
    }

    @Override
    protected void setEmpty() {
        count = 0;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return count;
    }

    @Override
    protected Cells buildRecord() {
        return this;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
