package org.mg.dsl.parser;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.mg.dsl.source.Diagnostic;

/** Hints for syntax errors that are fine in NumPy. */
final class PythonHabits {
    /** No habit needs more of the line, which may be megabytes long. */
    private static final int CONTEXT = 80;

    private static final String NAME = "[\\p{L}_][\\p{L}\\w]*";

    /** Patterns for the text from the error on, which may look behind it. The first that fits wins. */
    private static final List<Map.Entry<Pattern, String>> HINTS = List.of(
            habit(
                    "(?<=\\.[\\p{L}\\w]{1,30})\\(",
                    "there are no modules or methods; write sum(a), not np.sum(a) or a.sum()"),
            habit(
                    "(?<=[(,] ?\\w{1,20} ?)=(?!=)",
                    "a comparison is written '==', and arguments have no names: sum(a, 0), not sum(a, axis=0)"),
            habit(
                    "(?<=^[ \\t]{0,40}(for|if|while|\\} else)\\b.{0,200}):[ \\t]*(#|$)",
                    "a block goes between '{' and '}'"),
            habit("(?<=^[ \\t]{0,40})else\\b(?!\\s*=)", "write '} else {' on one line"),
            habit("elif\\b", "write '} else if'"),
            habit("(?<=\\blambda )\\p{L}|(?<=\\blambda):", "a lambda is written x => x + 1"),
            habit("(?<=\\S )if\\b", "where(c, a, b) chooses between values"),
            habit("&", "write 'and'"),
            habit("\\|", "write 'or'"),
            habit("[!~]", "write 'not'"),
            habit("(?<=^[ \\t]{0,40})" + NAME + "\\s*[-+*/@]=", "write 'let a = a + b', not 'a += b'"),
            habit(
                    "(?<=^[ \\t]{0,40})" + NAME + "\\[.*\\]\\s*[-+*/]?=(?!=)",
                    "tensors never change; write 'let a = put(a, i, value)'"));

    private PythonHabits() {}

    private static Map.Entry<Pattern, String> habit(String pattern, String hint) {
        return entry(Pattern.compile(pattern, Pattern.MULTILINE), hint);
    }

    /** With the hint for the habit at its place, if there is one. */
    static Diagnostic explain(Diagnostic error) {
        String text = error.span().file().text();
        int start = error.span().start();
        return HINTS.stream()
                .filter(habit -> habit.getKey()
                        .matcher(text)
                        .region(start, Math.min(text.length(), start + CONTEXT))
                        .useTransparentBounds(true)
                        .useAnchoringBounds(false)
                        .lookingAt())
                .findFirst()
                .map(habit -> error.hint(habit.getValue()))
                .orElse(error);
    }
}
