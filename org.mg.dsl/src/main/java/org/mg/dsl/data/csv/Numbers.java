package org.mg.dsl.data.csv;

import com.google.common.base.CharMatcher;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Reads a file's numbers with one decimal mark, and notices whether the cells bear that out. */
final class Numbers {
    private static final CharMatcher MARKS = CharMatcher.anyOf(".,\uFF0E");

    private final Separator separator;
    private final DecimalMark mark;

    /** The first cell that only this mark can read, with its place. */
    private @Nullable String decisive;

    private boolean wantsComma;

    Numbers(Separator separator, DecimalMark mark) {
        this.separator = separator;
        this.mark = mark;
    }

    /** For {@link PlainNumbers}. Until some cell has settled the mark, each that has one is looked at here. */
    char settledMark() {
        return decisive == null ? PlainNumbers.NO_MARK : mark.character();
    }

    /** Whether the first cell to settle the mark had a decimal comma, while this reads points. */
    boolean wantsComma() {
        return wantsComma;
    }

    /** Nothing for a text, or for an integer that would be rounded, since two ids that differ would become equal. */
    OptionalDouble read(String text, long line, int index) {
        OptionalDouble value = mark.read(text);
        if (decisive == null
                && MARKS.matchesAnyOf(text)
                && value.isPresent() != mark.other().read(text).isPresent()) {
            wantsComma |= value.isEmpty() && mark == DecimalMark.POINT;
            decisive = Row.quoted(text) + " (" + Row.place(line, index) + ")";
        }
        return value.isPresent() && mark.isRounded(text, value.getAsDouble()) ? OptionalDouble.empty() : value;
    }

    /** Whether a number could be read with the other mark, for all that is known so far. Semicolons come from the countries that write a thousand as 1.000. */
    boolean isInDoubt(String text) {
        return decisive == null && MARKS.matchesAnyOf(text) && (text.contains(",") || separator == Separator.SEMICOLON);
    }

    /** Why a cell is of no use as a number, once the whole file has been seen. */
    Optional<String> objection(String text) {
        OptionalDouble value = mark.read(text);
        if (value.isEmpty()) {
            return Optional.of(
                    decisive != null && DecimalMark.isNumber(text)
                            ? Row.quoted(text) + " and " + decisive
                                    + " have different decimal marks; use one in the whole file"
                            : Row.complaint(text) + (Comments.isComment(text) ? Comments.HINT : ""));
        } else if (mark.isRounded(text, value.getAsDouble())) {
            return Optional.of(
                    Row.quoted(text)
                            + " is an integer past 2^53 that f64 cannot hold exactly; to have it rounded, write it with an exponent");
        } else if (isInDoubt(text)) {
            String decimals = text.replace(',', '.');
            return Optional.of(
                    "'%s' could be %s or %s; for the first write it as %s0, for the second save the file without thousands separators"
                            .formatted(text, decimals, decimals.replace(".", ""), text));
        }
        return Optional.empty();
    }
}
