package org.mg.dsl.data.csv;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.mg.dsl.util.Each;

/** What stands between cells. Where several fit equally well the first wins, as the later ones occur inside numbers. */
enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    BAR('|'),
    SPACES(' '),
    COMMA(',');

    private static final int SAMPLE_LINES = 20;
    private static final int SAMPLE_WIDTH = 1000;
    private static final Pattern VALUE = Pattern.compile("(?i)[\\d∞]|\\b(?:nan|inf)");
    private static final Pattern WORD = Pattern.compile("(?i)\\b(?!infinity)\\p{L}{4}");

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    char character() {
        return character;
    }

    static Optional<Separator> of(char character) {
        return Arrays.stream(values()).filter(s -> s.character == character).findFirst();
    }

    /** For a table with text: of those that split nearly all rows alike, the one that leaves the fewest cells that are no values. */
    static Separator detectInMixed(List<String> text) {
        record Fit(Separator separator, int alike, double words) {}
        List<Fit> fits = new ArrayList<>();
        for (Separator candidate : values()) {
            List<Row> rows = candidate.split(text);
            int width = rows.isEmpty() ? 0 : usualWidth(rows);
            List<Row> alike =
                    rows.stream().filter(row -> row.cells().size() == width).toList();
            long values = alike.stream()
                    .flatMap(row -> row.cells().stream())
                    .filter(cell -> TextRows.isMissing(cell) || MixedPreamble.isValue(cell))
                    .count();
            // Spaces stand inside names and dates too, so they separate only where they set numbers apart.
            boolean setsNumbersApart = 4 * alike.size() >= 3 * rows.size()
                    && alike.stream().flatMap(row -> row.cells().stream()).anyMatch(DecimalMark::isNumber);
            if (width > 1 && 2 * alike.size() >= rows.size() && (candidate != SPACES || setsNumbersApart)) {
                fits.add(new Fit(candidate, alike.size(), width - (double) values / alike.size()));
            }
        }
        int most = fits.stream().mapToInt(Fit::alike).max().orElse(0);
        return fits.stream()
                .filter(fit -> fit.alike >= most - 1)
                .min(Comparator.comparingLong((Fit fit) -> Math.round(fit.words))
                        .thenComparingLong(fit -> -fit.alike))
                .map(Fit::separator)
                .orElse(COMMA);
    }

    /** The first rows, as far as the lines hold them. */
    private List<Row> split(List<String> lines) {
        List<Row> rows = new ArrayList<>();
        try (Cells cells = new Cells(new BufferedReader(new StringReader(String.join("\n", lines))), this)) {
            while (rows.size() < 2 * SAMPLE_LINES && cells.advance()) {
                Optional.of(cells.row()).filter(row -> !row.isComment()).ifPresent(rows::add);
            }
        } catch (IOException _) {
            // The lines end inside quotes. The rows before that still count.
        }
        return rows;
    }

    /** The most common number of cells; of several, the greatest. */
    static int usualWidth(List<Row> rows) {
        Multiset<Integer> widths =
                HashMultiset.create(Each.map(rows, row -> row.cells().size()));
        return Collections.max(
                widths.elementSet(),
                Comparator.comparingInt((Integer width) -> widths.count(width))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The separator that makes the most rows of numbers of a file's first lines. */
    static Separator detect(List<String> text) {
        List<String> sample = sample(
                text, line -> VALUE.matcher(line).find() && !WORD.matcher(line).find());
        Optional<Separator> fitting = best(sample, row -> row.filled().size() > 1 && row.hasOnlyNumbers())
                // Only now, or a stray tab after `1,2` would make it one number.
                .or(() -> best(sample, row -> row.cells().size() > 1 && row.hasOnlyNumbers()));
        if (fitting.isPresent()) {
            return fitting.get();
        }
        if (COMMA.count(sample, Row::hasOnlyNumbers) > 0) {
            // One column. A comma further down must not pass for a decimal one unnoticed.
            return COMMA;
        }
        return best(sample(text, line -> !line.isBlank()), Separator::fitsRowLabels)
                // The file will be refused, and the message is to name the right cell.
                .or(() -> best(sample(text, line -> VALUE.matcher(line).find()), Separator::hasSomeNumber))
                .orElse(COMMA);
    }

    /** A label and numbers, or the header above them. */
    private static boolean fitsRowLabels(Row row) {
        List<String> cells = row.filled();
        return row.start() == 1 || (cells.size() > 1 && cells.stream().skip(1).allMatch(DecimalMark::isNumber));
    }

    private static boolean hasSomeNumber(Row row) {
        return row.cells().size() > 1
                && row.cells().stream().anyMatch(DecimalMark::isNumber)
                && row.cells().stream().noneMatch(cell -> cell.endsWith(",") || cell.endsWith(";"));
    }

    private static List<String> sample(List<String> text, Predicate<String> wanted) {
        return text.stream()
                .filter(line -> !Comments.isComment(line.stripLeading()))
                .map(Comments::withoutRemark)
                .map(Separator::firstCells)
                .filter(wanted)
                .limit(SAMPLE_LINES)
                .toList();
    }

    /** Cuts a long line before a separator, and outside quotes. */
    private static String firstCells(String line) {
        if (line.length() <= SAMPLE_WIDTH) {
            return line;
        }
        String start = line.substring(0, SAMPLE_WIDTH);
        boolean inQuotes = CharMatcher.is('"').countIn(start) % 2 == 1;
        int end = Arrays.stream(values())
                .mapToInt(separator -> start.lastIndexOf(separator.character))
                .max()
                .orElseThrow();
        String cells = start.substring(0, inQuotes ? start.lastIndexOf('"') : Math.max(end, 0));
        return CharMatcher.anyOf(", ").trimTrailingFrom(cells);
    }

    private static Optional<Separator> best(List<String> sample, Predicate<Row> fits) {
        Optional<Separator> best = Optional.empty();
        long most = 0;
        for (Separator candidate : values()) {
            long count = candidate.count(sample, fits);
            if (count > most) {
                best = Optional.of(candidate);
                most = count;
            }
        }
        return best;
    }

    private long count(List<String> lines, Predicate<Row> fits) {
        return lines.stream().filter(line -> splitsTo(line, fits)).count();
    }

    private boolean splitsTo(String line, Predicate<Row> fits) {
        try {
            return Rows.of(new BufferedReader(new StringReader(line)), this).all().stream()
                    .anyMatch(fits);
        } catch (IOException _) {
            return false;
        }
    }
}
