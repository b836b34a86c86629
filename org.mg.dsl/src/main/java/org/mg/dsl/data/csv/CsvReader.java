package org.mg.dsl.data.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.MalformedInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.Table;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;

/** Reads a table from a text file as people save them. What could be read in two ways is refused. */
public final class CsvReader {
    /** A file that is no table of any kind. The reason that suits a matrix of numbers may differ. */
    public static final class Refusal extends UnreadableFileException {
        private static final long serialVersionUID = 1;

        private final String asMatrix;

        Refusal(String asTable, String asMatrix) {
            super(asTable);
            this.asMatrix = asMatrix;
        }

        public String asMatrix() {
            return asMatrix;
        }
    }

    private static final int SAMPLE_LINES = 10_000;
    private static final int SAMPLE_CHARACTERS = 1 << 18;
    private static final int MOST_REMARKS = 3;

    private final TextSource source;
    private final Header stated;
    private final ValueFile.Target values;
    private final List<String> firstLines = new ArrayList<>();
    private final Optional<Separator> declared;

    private CsvReader(TextSource source, Header stated, ValueFile.Target values)
            throws IOException, UnreadableFileException {
        this.source = source;
        this.stated = stated;
        this.values = values;
        try (BufferedReader lines = source.open()) {
            long length = 0;
            for (String line = lines.readLine();
                    line != null
                            && firstLines.size() < SAMPLE_LINES
                            && (length < SAMPLE_CHARACTERS || firstLines.size() < 3);
                    line = lines.readLine()) {
                firstLines.add(line);
                length += line.length();
            }
        }
        Matcher declaration = StrictLines.DECLARATION.matcher(firstLines.isEmpty() ? "" : firstLines.getFirst());
        this.declared =
                declaration.matches() ? Separator.of(declaration.group(1).charAt(0)) : Optional.empty();
        if (declaration.matches() && declared.isEmpty()) {
            throw new UnreadableFileException(
                    "line 1, column 1: the separator must be a comma, a semicolon, a tab, a space or |");
        }
    }

    /** Writes the values into a file that exists. */
    public static Table read(Path path, Header header, ValueFile.Target values)
            throws IOException, UnreadableFileException {
        try {
            return new CsvReader(new TextSource(path, UTF_8), header, values).table();
        } catch (MalformedInputException _) {
            return new CsvReader(new TextSource(path, TextFiles.WINDOWS_1252), header, values).table();
        }
    }

    /** Whether a header with this name in it is sure to be read as a header. */
    public static boolean isPlainName(String name) {
        return name.equals(name.strip())
                && !TextRows.isMissing(name)
                && !MixedPreamble.isValue(name)
                && !TextRows.looksLikeValue(name);
    }

    /** First as a table of numbers, whose titles and units are easy to tell from its data. */
    private Table table() throws IOException, UnreadableFileException {
        try {
            Separator separator = declared.orElseGet(() -> Separator.detect(firstLines));
            Rows rows = Rows.of(source.open(), separator);
            return body(new Preamble(rows, separator, stated).read(), separator, rows);
        } catch (Ambiguity ambiguity) {
            throw ambiguity;
        } catch (UnreadableFileException asMatrix) {
            try {
                Separator separator = declared.orElseGet(() -> Separator.detectInMixed(firstLines));
                Rows rows = Rows.of(source.open(), separator);
                return body(new MixedPreamble(rows, stated).read(), separator, rows)
                        .objecting(asMatrix.reason());
            } catch (UnreadableFileException asTable) {
                throw new Refusal(asTable.reason(), asMatrix.reason());
            }
        }
    }

    private Table body(Layout layout, Separator separator, Rows rows) throws IOException, UnreadableFileException {
        if (declared.isEmpty() && layout.header().isPresent()) {
            refuseCommasOfTwoMeanings(layout.header().get(), layout.first(), separator);
        }
        BodyPass.Guess guess = BodyPass.Guess.FIRST;
        while (true) {
            try (Cells cells = Cells.readingAhead(source.open(), separator);
                    ValueFile file = new ValueFile(values)) {
                BodyPass pass = new BodyPass(
                        layout,
                        separator,
                        new SplitNumbers(separator, declared.isPresent(), layout.header(), layout.first()),
                        guess,
                        file);
                BodyPass.Guess better = pass.run(cells);
                if (better.equals(guess)) {
                    return pass.finish(remarks(layout, rows));
                }
                guess = better;
            }
        }
    }

    private static List<String> remarks(Layout layout, Rows rows) {
        List<Row> above = rows.all().stream()
                .filter(row -> row.line() < layout.first().line() && !row.isBlank())
                .toList();
        List<Row> skipped = above.stream()
                .filter(row -> !Each.map(row.filled(), Column::spelled)
                        .equals(layout.names().stream()
                                .filter(name -> !name.isEmpty())
                                .toList()))
                .toList();
        List<String> remarks = new ArrayList<>();
        skipped.stream()
                .limit(MOST_REMARKS)
                .forEach(row -> remarks.add("Line " + row.line() + ", above the data, is skipped: "
                        + Row.quoted(String.join(" ", row.filled())) + "."));
        if (skipped.size() > MOST_REMARKS) {
            remarks.add("So is the rest above line " + layout.first().line() + ", but for any header.");
        }
        if (layout.hasRowLabels()) {
            remarks.add(Table.ROW_LABELS);
        }
        return List.copyOf(remarks);
    }

    /** Under the header {@code a,b}, the comma in {@code 1,5 200} is no sure decimal mark. */
    private static void refuseCommasOfTwoMeanings(Row header, Row first, Separator separator) throws Ambiguity {
        CharMatcher comma = CharMatcher.is(',');
        int commas = comma.countIn(header.cell(0));
        if (separator != Separator.COMMA
                && header.cells().size() == 1
                && commas > 0
                && commas == comma.countIn(String.join("", first.cells()))) {
            throw new Ambiguity(
                    first,
                    0,
                    "the commas could be decimal marks, or separators as in line " + header.line()
                            + "; for decimal marks start that line with #, and for separators add the first line sep=,");
        }
    }
}
