package org.mg.dsl.data.csv;

import java.util.regex.Pattern;

/** Comments in data files, and the rows that only look like comments. */
final class Comments {
    /** The way to leave out a line that {@link #isRow} would keep. */
    static final String HINT = "; if this line is no data, start it with //";

    /** What a spreadsheet writes, in any language, for a value that it lacks: {@code #N/A}, {@code #DIV/0!}. */
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#(?:N/?[AVDB]\\b|\\p{Lu}/\\p{Lu}(?!\\p{L})|[¡¿]?[\\p{Lu}\\p{Lo}/0]+[!?])");

    private static final Pattern BEFORE_REMARK = Pattern.compile("[-+.\\d][^\"]*[ \t]");
    private static final Pattern STARTS_PROSE = Pattern.compile("#+\\s|#$|[^#]");

    private static final String MARKDOWN_FENCE = "```";

    private Comments() {}

    static boolean isComment(String trimmed) {
        return startsRemark(trimmed)
                || trimmed.startsWith("//")
                || trimmed.startsWith(MARKDOWN_FENCE)
                || (trimmed.startsWith("%") && !(trimmed.length() > 1 && Character.isDigit(trimmed.charAt(1))));
    }

    /** A comment such as {@code # some words}, whose number of cells says nothing. */
    static boolean isProse(Row comment, Separator separator) {
        return separator == Separator.SPACES
                ? comment.cell(0).matches("#|%+|//+|```.*")
                : comment.end() == 1 && STARTS_PROSE.matcher(comment.cell(0)).lookingAt();
    }

    /** Below the header, {@code ####,3} is a row with a fault, and any text can be a row's label. */
    static boolean isRow(Row comment, Layout layout) {
        return comment.isAsWideAs(layout.first())
                && (layout.hasRowLabels()
                        ? !comment.cell(0).startsWith("//")
                        : comment.cell(0).startsWith("#"));
    }

    private static boolean startsRemark(String text) {
        return text.startsWith("#") && !SPREADSHEET_ERROR.matcher(text).lookingAt();
    }

    static String withoutRemark(String line) {
        int hash = line.indexOf('#');
        boolean endsInRemark = hash > 0
                && startsRemark(line.substring(hash))
                && BEFORE_REMARK.matcher(line.substring(0, hash).stripLeading()).matches();
        return endsInRemark ? line.substring(0, hash) : line;
    }
}
