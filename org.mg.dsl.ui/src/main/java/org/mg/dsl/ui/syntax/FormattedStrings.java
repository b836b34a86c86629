package org.mg.dsl.ui.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours an f-string: its text and its formats as a string, and what is in its holes as code. */
final class FormattedStrings {
    private static final String CODE = "(?:[^{}:\"\\[]++|\\[[^\\]]*+\\]?)*+";

    /** It has no capturing groups. */
    static final String WHOLE = "\\bf\"(?:[^\"{]++|\\{\\{|\\{" + CODE + ")*+\"?";

    private static final Pattern HOLE = Pattern.compile("\\{\\{|\\{" + CODE);

    private FormattedStrings() {}

    /** @param code colours some text that starts at an offset */
    static List<StyledSpan> spans(String string, int offset, BiFunction<String, Integer, List<StyledSpan>> code) {
        var spans = new ArrayList<StyledSpan>();
        int textStart = 0;
        Matcher hole = HOLE.matcher(string);
        while (hole.find()) {
            if (!hole.group().equals("{{")) {
                spans.add(new StyledSpan(offset + textStart, hole.start() + 1 - textStart, Style.STRING));
                // With its brace, so that it does not look like the start of a line.
                spans.addAll(code.apply(hole.group(), offset + hole.start()));
                textStart = hole.end();
            }
        }
        if (textStart < string.length()) {
            spans.add(new StyledSpan(offset + textStart, string.length() - textStart, Style.STRING));
        }
        return spans;
    }
}
