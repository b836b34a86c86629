package org.mg.dsl.data.csv;

import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.source.UnreadableFileException;

/** Notices a file of one column whose numbers, such as {@code 1,05} or {@code 1 000}, were split in two. */
final class SplitNumbers {
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2},\\d{3}");
    /** No column of whole numbers holds {@code -0} or {@code 05}. */
    private static final Pattern ODD_WHEN_SPLIT = Pattern.compile("^-0,|[, ]0\\d");

    private final Separator separator;
    private final boolean underText;
    private boolean possible;
    private boolean allLikeThousands = true;
    private boolean anyOddWhenSplit;

    SplitNumbers(Separator separator, boolean declared, Optional<Row> header, Row first) {
        this.separator = separator;
        this.underText = header.isPresent();
        this.possible = !declared
                && couldBeOne(first, separator)
                && header.filter(row -> TextRows.namesColumnsOf(row, first) && first.end() > 1)
                        .isEmpty();
    }

    static boolean couldBeOne(Row row, Separator separator) {
        return (separator == Separator.COMMA || separator == Separator.SPACES)
                && !row.quotesOnlyFirst()
                && DecimalMark.isNumber(joined(row, separator));
    }

    /** Whether further rows still matter. */
    boolean isOpen() {
        return possible;
    }

    void add(Row row) {
        if (possible) {
            String joined = joined(row, separator);
            possible = couldBeOne(row, separator);
            allLikeThousands &= THOUSANDS.matcher(joined).matches();
            anyOddWhenSplit |= ODD_WHEN_SPLIT.matcher(joined).find();
        }
    }

    /** How to say that the file has one column, if the rows so far allow that. */
    String hint() {
        return possible ? "; if each line is one number, add the first line sep=;" : "";
    }

    void check(Row first) throws UnreadableFileException {
        if (possible && first.end() > 1 && (underText || allLikeThousands || anyOddWhenSplit)) {
            String forColumns = separator == Separator.COMMA ? "the first line sep=," : "a header that names them";
            throw new Ambiguity(
                    first,
                    0,
                    "'%s' could be one number or %d columns; for columns add %s and for one number the first line sep=;"
                            .formatted(joined(first, separator), first.end(), forColumns));
        }
    }

    private static String joined(Row row, Separator separator) {
        return String.join(String.valueOf(separator.character()), row.cells());
    }
}
