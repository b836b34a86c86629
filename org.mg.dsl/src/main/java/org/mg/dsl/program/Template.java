package org.mg.dsl.program;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.util.Each;

/**
 * A text with holes, which a run fills with numbers.
 *
 * @param texts one before each hole, and one after the last
 * @param formats for each hole: one of Python's, or {@link #EXACT}, or {@link #PLACE}
 */
public record Template(List<String> texts, List<String> formats) {
    /** All the digits that tell the number from its neighbours. */
    public static final String EXACT = "r";

    /** In an assertion's message, the indices at which it fails. */
    public static final String PLACE = "@";

    /** The C runtime has room for these widths and precisions. */
    private static final Pattern PYTHON =
            Pattern.compile("([ -z|~]?[<>^])?[-+ ]?0?([1-9]\\d{0,2})?,?(d|(\\.\\d\\d?)?[feg%]?)");

    public Template {
        texts = List.copyOf(texts);
        formats = List.copyOf(formats);
        checkArgument(texts.size() == formats.size() + 1, "a text is missing");
    }

    public static Template of(String text) {
        return new Template(List.of(text), List.of());
    }

    public static Template hole(String format) {
        return new Template(List.of("", ""), List.of(format));
    }

    /** Whether an f-string may have this after a colon. */
    public static boolean isFormat(String format) {
        return PYTHON.matcher(format).matches();
    }

    public Template plus(String text) {
        return plus(of(text));
    }

    public Template plus(Template next) {
        List<String> joined = new ArrayList<>(texts);
        joined.add(joined.removeLast() + next.texts.getFirst());
        joined.addAll(next.texts.subList(1, next.texts.size()));
        return new Template(joined, Each.concat(formats, next.formats));
    }

    public int holes() {
        return formats.size();
    }

    /** The text, if it has no holes. */
    public Optional<String> plain() {
        return holes() == 0 ? Optional.of(texts.getFirst()) : Optional.empty();
    }

    /** As the C runtime reads it: each format stands between two {@link Failure#HOLE}s. */
    public String encoded() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < texts.size(); i++) {
            text.append(Failure.printable(texts.get(i)));
            if (i < holes()) {
                text.append(Failure.HOLE).append(formats.get(i)).append(Failure.HOLE);
            }
        }
        return text.toString();
    }
}
