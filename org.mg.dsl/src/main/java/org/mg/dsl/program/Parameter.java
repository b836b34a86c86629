package org.mg.dsl.program;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.mg.dsl.shape.Dim;

/**
 * A {@code param}: a value that is set from outside the program.
 *
 * @param preset its default, as it is written
 */
public record Parameter(String name, Kind kind, String preset, String comment) {
    public enum Kind {
        REAL("a number"),
        /** A size that can be a dimension. */
        COUNT("a whole number from 0 to 2^40"),
        /** A size whose default is negative. */
        WHOLE("a whole number from -2^40 to 2^40"),
        TEXT("a string");

        private final String description;

        Kind(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }
    }

    private static final Pattern DECIMAL = Pattern.compile("[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|inf)");
    private static final Pattern DIGITS = Pattern.compile("[-+]?\\d+");

    /** Executables apply the same rule, in parameters.c. */
    public boolean accepts(String value) {
        return switch (kind) {
            case TEXT -> true;
            case REAL -> DECIMAL.matcher(value).matches();
            case COUNT, WHOLE ->
                DIGITS.matcher(value).matches()
                        && Math.abs(number(value)) <= (double) Dim.MAX
                        && (kind == Kind.WHOLE || number(value) >= 0);
        };
    }

    /** Of a value that a parameter other than a string accepts. */
    public static double number(String value) {
        return Double.parseDouble(value.replace("inf", "Infinity"));
    }

    /** A line for each, with its default and its comment. */
    public static String list(List<Parameter> parameters) {
        Function<Parameter, String> setting = parameter -> parameter.name + "=" + parameter.preset;
        int width =
                parameters.stream().map(setting).mapToInt(String::length).max().orElse(0);
        return parameters.stream()
                .map(parameter -> ("\n  " + Strings.padEnd(setting.apply(parameter), width + 2, ' ')
                                + parameter.comment.replace('\n', ' '))
                        .stripTrailing())
                .collect(joining(
                        "",
                        parameters.isEmpty() ? "The program has no parameters." : "Parameters, with their defaults:",
                        ""));
    }
}
