package org.mg.dsl.data.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.ColumnDraft;
import org.mg.dsl.data.table.Table;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;

/** One pass over a table's rows, which writes their values. It may find that it has guessed wrong, and another is needed. */
final class BodyPass {
    /**
     * What a pass takes for granted.
     *
     * @param texts the positions of the columns that hold more than numbers
     */
    record Guess(DecimalMark mark, Set<Integer> texts) {
        static final Guess FIRST = new Guess(DecimalMark.POINT, Set.of());
    }

    private record Fault(long line, int index, String what) {
        String message() {
            return Row.place(line, index) + ": " + what;
        }
    }

    /** A wrong guess that shows this early is not worth finishing. */
    private static final int EARLY_CELLS = 100_000;

    private final Layout layout;
    private final Guess guess;
    private final SplitNumbers split;
    private final ValueFile values;
    private final Numbers numbers;
    private final ColumnDraft[] columns;
    private final boolean[] isText;
    private final Set<Integer> texts;
    private final Set<Integer> inDoubt = new HashSet<>();
    private final List<Fault> faults = new ArrayList<>();

    /** The values of the latest row that is not a gap. */
    private final double[] row;

    private long rows;
    private double sumAbove;
    private @Nullable Row total;

    BodyPass(Layout layout, Separator separator, SplitNumbers split, Guess guess, ValueFile values) {
        this.layout = layout;
        this.guess = guess;
        this.split = split;
        this.values = values;
        this.numbers = new Numbers(separator, guess.mark);
        this.columns = Table.distinctNames(layout.names()).stream()
                .map(ColumnDraft::new)
                .toArray(ColumnDraft[]::new);
        this.row = new double[columns.length];
        this.isText = new boolean[columns.length];
        this.texts = new HashSet<>(guess.texts);
        texts.forEach(column -> isText[column] = true);
    }

    /** Gives the guess that the rows call for. If that is its own, {@link #finish} gives the table. */
    Guess run(Cells cells) throws IOException, UnreadableFileException {
        // Gaps that end a sheet are no rows. Any other is a row of missing cells.
        long gaps = 0;
        long gapLine = 0;
        while (cells.advance()) {
            if (cells.line() < layout.first().line() || (cells.isComment() && !Comments.isRow(cells.row(), layout))) {
                continue;
            } else if (cells.count() > 1 && cells.end() == 0) {
                gapLine = gaps++ == 0 ? cells.line() : gapLine;
                continue;
            }
            for (; gaps > 0; gaps--) {
                addGap(gapLine);
            }
            requireInPlace(cells);
            add(cells);
            if (numbers.wantsComma()) {
                return new Guess(DecimalMark.COMMA, Set.of());
            } else if (rows == EARLY_CELLS / columns.length && texts.size() > guess.texts.size()) {
                return new Guess(guess.mark, texts);
            }
        }
        if (numbers.settledMark() == PlainNumbers.NO_MARK) {
            texts.addAll(inDoubt);
        }
        return new Guess(guess.mark, texts);
    }

    private void requireInPlace(Cells cells) throws UnreadableFileException {
        Row first = layout.first();
        int width = layout.end();
        if (split.isOpen()) {
            split.add(cells.row());
        }
        for (int i = 0; i < layout.start() - (layout.hasRowLabels() ? 1 : 0); i++) {
            if (!cells.isEmpty(i)) {
                throw first.fault(i, first.complaint(i));
            }
        }
        int end = cells.end();
        if (end > width && end <= first.cells().size()) {
            throw first.fault(width, first.complaint(width));
        } else if (end > width || cells.count() < width) {
            throw cells.row()
                    .fault(
                            Math.min(end, width),
                            "the row ends at column %d, but line %d at column %d%s"
                                    .formatted(end, first.line(), width, split.hint()));
        }
    }

    private void addGap(long line) throws IOException {
        for (int column = 0; column < columns.length; column++) {
            if (rows < Column.CELLS_SHOWN) {
                columns[column].show("");
            }
            values.add(unusual(column, "", line));
        }
        rows++;
    }

    private void add(Cells cells) throws IOException {
        int start = layout.start();
        sumAbove += row[0];
        cells.wholes(start, row);
        if (!texts.isEmpty() || !cells.areWhole(start)) {
            readOthers(cells);
        }
        values.add(row);
        for (int column = 0; column < columns.length && rows < Column.CELLS_SHOWN; column++) {
            columns[column].show(cells.text(start + column));
        }
        total = layout.hasRowLabels() && rows > 0 && !isText[0] && RowLabels.namesATotal(cells.text(start - 1))
                ? cells.row()
                : null;
        rows++;
    }

    /** Completes the row with the cells that are more than digits, or are in a column of text. */
    private void readOthers(Cells cells) {
        int start = layout.start();
        char mark = numbers.settledMark();
        for (int column = 0; column < row.length; column++) {
            if (isText[column] || Double.isNaN(row[column])) {
                double value = isText[column] ? Double.NaN : cells.plainNumber(start + column, mark);
                row[column] = Double.isNaN(value) ? unusual(column, cells.text(start + column), cells.line()) : value;
            }
        }
    }

    private double unusual(int column, String text, long line) {
        int index = layout.start() + column;
        if (TextRows.isMissing(text)) {
            if (faults.isEmpty()) {
                faults.add(new Fault(line, index, Row.complaint(text)));
            }
            return columns[column].missing();
        } else if (text.equalsIgnoreCase("nan")) {
            return columns[column].missing();
        } else if (isText[column]) {
            if (numbers.settledMark() == PlainNumbers.NO_MARK) {
                numbers.read(text, line, index);
            }
            return columns[column].text(text, line);
        }
        OptionalDouble value = numbers.read(text, line, index);
        if (value.isEmpty()) {
            isText[column] = true;
            texts.add(column);
        } else if (numbers.isInDoubt(text)) {
            inDoubt.add(column);
        }
        return value.orElse(Double.NaN);
    }

    Table finish(List<String> remarks) throws IOException, UnreadableFileException {
        Row first = layout.first();
        if (rows == 0) {
            throw new UnreadableFileException("it holds no values");
        } else if (layout.start() > 0 && rows == 1 && layout.header().isEmpty()) {
            throw first.fault(0, first.complaint(0));
        }
        split.check(first);
        if (total != null) {
            RowLabels.refuseTotal(total, row[0], sumAbove);
        }
        List<ColumnDraft.Finished> finished =
                IntStream.range(0, columns.length).mapToObj(this::finish).toList();
        values.translate(Each.map(finished, ColumnDraft.Finished::meanings));
        String objection = faults.stream()
                .min(Comparator.comparingLong(Fault::line).thenComparingInt(Fault::index))
                .map(Fault::message)
                .orElse("");
        return new Table(rows, Each.map(finished, ColumnDraft.Finished::column), remarks, objection);
    }

    private ColumnDraft.Finished finish(int column) {
        if (!isText[column]) {
            return columns[column].as(Column.Kind.NUMBER);
        }
        Fault fault = columns[column].sightings().stream()
                .flatMap(cell ->
                        numbers
                                .objection(cell.text())
                                .map(what -> new Fault(cell.line(), layout.start() + column, what))
                                .stream())
                .findFirst()
                .orElseThrow();
        faults.add(fault);
        return columns[column].fromTexts(fault.message());
    }
}
