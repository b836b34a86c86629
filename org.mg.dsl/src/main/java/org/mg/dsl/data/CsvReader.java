package org.mg.dsl.data;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** Reads a table of numbers from a text file as people save them. What could be read in two ways is refused. */
public final class CsvReader {
    public static final int MAX_BYTES = 256 << 20;
    /** So many rows of text are no preamble; the file is refused without holding all of it as rows. */
    private static final int MAX_PREAMBLE_ROWS = 10_000;

    private static final Pattern EXCEL_SEPARATOR_LINE = Pattern.compile("(?im)\"?sep=(.)\"?[,; \t]*$");
    private static final CharMatcher DOS_END_OF_FILE = CharMatcher.is('\u001A');

    private final Rows rows;
    private final Separator separator;
    private final boolean declared;

    private CsvReader(String text, Optional<Separator> declared) {
        this.separator = declared.orElseGet(() -> Separator.detect(text));
        this.declared = declared.isPresent();
        this.rows = new Rows(text, separator);
    }

    public static Table read(Path path) throws UnreadableFileException {
        if (TextFiles.sizeOf(path) > MAX_BYTES) {
            throw new UnreadableFileException(
                    "it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB; save the data as .npy");
        }
        String text = DOS_END_OF_FILE.trimTrailingFrom(TextFiles.read(path, MAX_BYTES));
        Matcher declaration = EXCEL_SEPARATOR_LINE.matcher(text);
        if (!declaration.lookingAt()) {
            return new CsvReader(Comments.strip(text), Optional.empty()).table();
        }
        Optional<Separator> separator = Separator.of(declaration.group(1).charAt(0));
        if (separator.isEmpty()) {
            throw new UnreadableFileException(
                    "line 1, column 1: the separator must be a comma, a semicolon, a tab, a space or |");
        }
        return new CsvReader(Comments.strip(text.substring(declaration.end())), separator).table();
    }

    private Table table() throws UnreadableFileException {
        List<Row> above = new ArrayList<>();
        for (Row row = rows.next(); row != null && above.size() < MAX_PREAMBLE_ROWS; row = rows.next()) {
            if (row.hasOnlyNumbers()) {
                return tableFrom(row, Preamble.header(above, row, separator));
            }
            above.add(row);
        }
        throw Preamble.withoutData(above);
    }

    private Table tableFrom(Row first, Optional<Row> header) throws UnreadableFileException {
        // A sheet may have empty columns to the left of its table. A column with a name is not one of them.
        int margin = Math.min(
                first.start(),
                header.filter(row -> Preamble.namesColumnsOf(row, first))
                        .map(Row::start)
                        .orElse(first.start()));
        if (!declared && header.isPresent()) {
            refuseCommasOfTwoMeanings(header.get(), first);
        }
        Numbers numbers = new Numbers(separator);
        SplitNumbers split = new SplitNumbers(separator, declared, header, first);
        int count = 0;
        for (Row row = first; row != null; row = rows.next()) {
            split.add(row);
            addRow(row, first, margin, numbers, split);
            if (++count == 2 && header.isEmpty()) {
                refuseNumberedColumns(first, row);
            }
        }
        if (margin > 0 && count == 1 && header.isEmpty()) {
            throw first.fault(0, first.complaint(0));
        }
        split.check(first);
        return new Table(count, first.end() - margin, numbers.values());
    }

    private static void addRow(Row row, Row first, int margin, Numbers numbers, SplitNumbers split)
            throws UnreadableFileException {
        if (row.start() < margin) {
            throw first.fault(row.start(), first.complaint(row.start()));
        }
        int width = first.end();
        for (int i = margin; i < Math.min(width, row.cells().size()); i++) {
            numbers.add(row, i);
        }
        if (row.end() > width && row.end() <= first.cells().size()) {
            throw first.fault(width, first.complaint(width));
        }
        if (row.end() != width) {
            throw row.fault(
                    Math.min(row.end(), width),
                    "the row ends at column %d, but line %d at column %d%s"
                            .formatted(row.end(), first.line(), width, split.hint()));
        }
    }

    /** Under the header {@code a,b}, the comma in {@code 1,5 200} is no sure decimal mark. */
    private void refuseCommasOfTwoMeanings(Row header, Row first) throws UnreadableFileException {
        CharMatcher comma = CharMatcher.is(',');
        int commas = comma.countIn(header.cell(0));
        if (separator != Separator.COMMA
                && header.cells().size() == 1
                && commas > 0
                && commas == comma.countIn(String.join("", first.cells()))) {
            throw first.fault(
                    0,
                    "the commas could be decimal marks, or separators as in line " + header.line()
                            + "; for decimal marks start that line with #, and for separators add the first line sep=,");
        }
    }

    /** pandas calls unnamed columns 0, 1, 2 and so on. Above a row without whole numbers, that may be a header. */
    private static void refuseNumberedColumns(Row first, Row second) throws UnreadableFileException {
        if (first.end() > 1
                && IntStream.range(0, first.end())
                        .allMatch(i -> first.cell(i).equals(String.valueOf(i))
                                && CharMatcher.anyOf(".,").matchesAnyOf(second.cell(i)))) {
            throw first.fault(
                    0,
                    "the row could be data or the numbers of the columns;"
                            + " for a header start the line with #, and for data write its 0 as 0.0");
        }
    }
}
