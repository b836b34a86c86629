package org.mg.dsl.data;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.source.UnreadableFileException;

/** Collects a file's values. They are read with both decimal marks, until a cell fits only one. */
final class Numbers {
    private static final CharMatcher MARKS = CharMatcher.anyOf(".,\uFF0E");

    private record Cell(Row row, int index) {}

    private final Separator separator;
    private final ImmutableDoubleArray.Builder withPoint = ImmutableDoubleArray.builder();
    private final ImmutableDoubleArray.Builder withComma = ImmutableDoubleArray.builder();
    private DecimalMark mark = DecimalMark.POINT;
    private @Nullable Cell decisive;
    private @Nullable Cell ambiguous;

    Numbers(Separator separator) {
        this.separator = separator;
    }

    void add(Row row, int index) throws UnreadableFileException {
        String text = row.cell(index);
        if (decisive == null) {
            OptionalDouble point = DecimalMark.POINT.read(text);
            boolean hasMark = MARKS.matchesAnyOf(text);
            OptionalDouble comma = hasMark ? DecimalMark.COMMA.read(text) : point;
            if (point.isPresent() && comma.isPresent()) {
                refuseRounded(row, index, point.getAsDouble());
                withPoint.add(point.getAsDouble());
                withComma.add(comma.getAsDouble());
                // Semicolons come from the countries that write a thousand as 1.000.
                if (hasMark && ambiguous == null && (text.contains(",") || separator == Separator.SEMICOLON)) {
                    ambiguous = new Cell(row, index);
                }
                return;
            }
            mark = comma.isPresent() ? DecimalMark.COMMA : DecimalMark.POINT;
            decisive = new Cell(row, index);
        }
        OptionalDouble value = mark.read(text);
        if (value.isEmpty()) {
            throw row.fault(
                    index, DecimalMark.isNumber(text) ? mixedMarks(row, index, decisive) : row.complaint(index));
        }
        refuseRounded(row, index, value.getAsDouble());
        chosen().add(value.getAsDouble());
    }

    /** Two ids that differ would become equal. */
    private void refuseRounded(Row row, int index, double value) throws UnreadableFileException {
        if (mark.isRounded(row.cell(index), value)) {
            throw row.fault(
                    index,
                    row.quote(index) + " is an integer past 2^53 that f64 cannot hold exactly;"
                            + " to have it rounded, write it with an exponent");
        }
    }

    ImmutableDoubleArray values() throws UnreadableFileException {
        if (decisive == null && ambiguous != null) {
            String text = ambiguous.row().cell(ambiguous.index());
            String decimals = text.replace(',', '.');
            String thousands = decimals.replace(".", "");
            throw ambiguous
                    .row()
                    .fault(
                            ambiguous.index(),
                            "'%s' could be %s or %s; for the first write it as %s0, for the second save the file without thousands separators"
                                    .formatted(text, decimals, thousands, text));
        }
        return chosen().build().trimmed();
    }

    private ImmutableDoubleArray.Builder chosen() {
        return mark == DecimalMark.POINT ? withPoint : withComma;
    }

    private static String mixedMarks(Row row, int index, Cell earlier) {
        return "%s and %s (%s) have different decimal marks; use one in the whole file"
                .formatted(
                        row.quote(index),
                        earlier.row().quote(earlier.index()),
                        earlier.row().place(earlier.index()));
    }
}
