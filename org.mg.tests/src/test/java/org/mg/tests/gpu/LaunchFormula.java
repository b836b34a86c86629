package org.mg.tests.gpu;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Works out a formula of a kernel's header comment, as its reader would. */
final class LaunchFormula {
    private final Deque<String> tokens;
    private final Map<String, Long> names;

    private LaunchFormula(String text, Map<String, Long> names) {
        this.tokens = new ArrayDeque<>(Pattern.compile("[?\\w]+|\\S")
                .matcher(text + ";")
                .results()
                .map(MatchResult::group)
                .toList());
        this.names = names;
    }

    static long evaluate(String text, Map<String, Long> names) {
        return (long) new LaunchFormula(text, names).sumUpTo(";");
    }

    private double sumUpTo(String end) {
        double sum = product();
        while (tokens.element().matches("[+-]")) {
            sum += tokens.remove().equals("+") ? product() : -product();
        }
        assertThat(tokens.remove()).isEqualTo(end);
        return sum;
    }

    private double product() {
        double product = atom();
        while (tokens.element().matches("[*/]")) {
            product = tokens.remove().equals("*") ? product * atom() : product / atom();
        }
        return product;
    }

    private double atom() {
        String token = tokens.remove();
        if (token.matches("min|max|ceil")) {
            assertThat(tokens.remove()).isEqualTo("(");
        }
        return switch (token) {
            case "(" -> sumUpTo(")");
            case "ceil" -> Math.ceil(sumUpTo(")"));
            case "min" -> Math.min(sumUpTo(","), sumUpTo(")"));
            case "max" -> Math.max(sumUpTo(","), sumUpTo(")"));
            default ->
                token.matches("\\d+") ? Double.parseDouble(token) : (double) requireNonNull(names.get(token), token);
        };
    }
}
