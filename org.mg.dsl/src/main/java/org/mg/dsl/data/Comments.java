package org.mg.dsl.data;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Comments in data files. They go before the text is split, since they may hold any quotes and separators. */
final class Comments {
    /** What a spreadsheet writes for a value that it lacks or cannot fit: {@code #N/A}, {@code #DIV/0!}. */
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#(?:N/?[AVDB]\\b|[\\p{Lu}/0]+[!?]|#+[,;\t]\\S*\\d)");

    private static final Pattern BEFORE_REMARK = Pattern.compile("[-+.\\d][^\"]*[ \t]");

    private static final String MARKDOWN_FENCE = "```";

    private Comments() {}

    /** Keeps every line, so that line numbers stay right. */
    static String strip(String text) {
        boolean hasAny =
                text.contains("#") || text.contains("%") || text.contains("//") || text.contains(MARKDOWN_FENCE);
        return hasAny ? text.lines().map(Comments::stripLine).collect(joining("\n")) : text;
    }

    static boolean isComment(String trimmed) {
        return startsRemark(trimmed)
                || trimmed.startsWith("//")
                || trimmed.startsWith(MARKDOWN_FENCE)
                || (trimmed.startsWith("%") && !(trimmed.length() > 1 && Character.isDigit(trimmed.charAt(1))));
    }

    private static boolean startsRemark(String text) {
        return text.startsWith("#") && !SPREADSHEET_ERROR.matcher(text).lookingAt();
    }

    private static String stripLine(String line) {
        if (isComment(line.stripLeading())) {
            return "";
        }
        int hash = line.indexOf('#');
        boolean endsInRemark = hash > 0
                && startsRemark(line.substring(hash))
                && BEFORE_REMARK.matcher(line.substring(0, hash).stripLeading()).matches();
        return endsInRemark ? line.substring(0, hash) : line;
    }
}
