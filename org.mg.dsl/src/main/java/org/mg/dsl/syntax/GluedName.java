package org.mg.dsl.syntax;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name such as {@code nx3}, which was probably meant as two dimensions. */
public record GluedName(String before, String after) {
    private static final Pattern FORM = Pattern.compile("(.+?)x(\\d+(?:x.*)?)");

    public static Optional<GluedName> of(String name) {
        Matcher parts = FORM.matcher(name);
        return parts.matches() ? Optional.of(new GluedName(parts.group(1), parts.group(2))) : Optional.empty();
    }
}
