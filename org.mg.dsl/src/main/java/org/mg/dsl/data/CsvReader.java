package org.mg.dsl.data;

import com.google.common.base.CharMatcher;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** Reads a table of numbers from a text file as people save them. What could be read in two ways is refused. */
public final class CsvReader {
    public static final int MAX_BYTES = 256 << 20;

    private static final Pattern EXCEL_SEPARATOR_LINE = Pattern.compile("(?im)\"?sep=(.)\"?[,; \t]*$");
    private static final CharMatcher DOS_END_OF_FILE = CharMatcher.is('\u001A');

    private final Rows rows;
    private final Separator separator;
    private final boolean declared;

    private CsvReader(String text, Optional<Separator> declared) {
        this.separator = declared.orElseGet(() -> Separator.detect(text));
        this.declared = declared.isPresent();
        this.rows = Rows.of(text, separator);
    }

    public static Table read(Path path, Header header) throws UnreadableFileException {
        if (TextFiles.sizeOf(path) > MAX_BYTES) {
            throw new UnreadableFileException(
                    "it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB; save the data as .npy");
        }
        String text = DOS_END_OF_FILE.trimTrailingFrom(TextFiles.read(path, MAX_BYTES));
        Matcher declaration = EXCEL_SEPARATOR_LINE.matcher(text);
        if (!declaration.lookingAt()) {
            return new CsvReader(text, Optional.empty()).table(header);
        }
        Optional<Separator> separator = Separator.of(declaration.group(1).charAt(0));
        if (separator.isEmpty()) {
            throw new UnreadableFileException(
                    "line 1, column 1: the separator must be a comma, a semicolon, a tab, a space or |");
        }
        return new CsvReader(text.substring(declaration.end()), separator).table(header);
    }

    private Table table(Header stated) throws UnreadableFileException {
        Layout layout = new Preamble(rows, separator, stated).read();
        Row first = layout.first();
        Optional<Row> header = layout.header();
        if (!declared && header.isPresent()) {
            refuseCommasOfTwoMeanings(header.get(), first);
        }
        Numbers numbers = new Numbers(separator);
        SplitNumbers split = new SplitNumbers(separator, declared, header, first);
        int count = 0;
        Row last = first;
        for (Row row = first; row != null; row = nextRow(layout)) {
            split.add(row);
            addRow(row, layout, numbers, split);
            count++;
            last = row;
        }
        if (layout.start() > 0 && count == 1 && header.isEmpty()) {
            throw first.fault(0, first.complaint(0));
        }
        split.check(first);
        Table table = new Table(count, first.end() - layout.start(), numbers.values(), layout.hasRowLabels());
        if (layout.hasRowLabels()) {
            RowLabels.refuseTotal(last, table);
        }
        return table;
    }

    /** Passes over comments, and over the gaps that end a sheet. Any other gap is a row of missing cells. */
    private @Nullable Row nextRow(Layout layout) throws UnreadableFileException {
        Row gap = null;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            if (row.isGap()) {
                gap = gap == null ? row : gap;
            } else if (!row.isComment() || Comments.isRow(row, layout)) {
                return gap == null ? row : gap;
            }
        }
        return null;
    }

    private static void addRow(Row row, Layout layout, Numbers numbers, SplitNumbers split)
            throws UnreadableFileException {
        Row first = layout.first();
        int margin = layout.hasRowLabels() ? layout.start() - 1 : layout.start();
        if (row.isComment() && !layout.hasRowLabels()) {
            throw row.firstFault(0, Comments.HINT);
        }
        if (row.start() < margin) {
            throw first.fault(row.start(), first.complaint(row.start()));
        }
        int width = first.end();
        for (int i = layout.start(); i < Math.min(width, row.cells().size()); i++) {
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
}
