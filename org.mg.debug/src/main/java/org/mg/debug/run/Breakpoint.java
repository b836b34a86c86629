package org.mg.debug.run;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the user has asked for at a line, from 1. A text that is empty does not count.
 *
 * @param hits which of the hits stop, such as {@code 5}, {@code >= 5} or {@code % 100}
 * @param log a message to show in place of stopping
 */
public record Breakpoint(int id, int line, String condition, String hits, String log) {
    private static final Pattern HITS = Pattern.compile("(==?|[<>]=?|%|)\\s*([1-9]\\d{0,17})");

    /** Whether it acts on its hit of this number, from 1. */
    boolean actsOn(long hit) {
        Matcher rule = HITS.matcher(hits.strip());
        if (hits.isBlank()) {
            return true;
        } else if (!rule.matches()) {
            throw new Refusal("a hit count is like 5, >= 5 or % 100, not '" + hits + "'");
        }
        long number = Long.parseLong(rule.group(2));
        return switch (rule.group(1)) {
            case "<" -> hit < number;
            case "<=" -> hit <= number;
            case ">" -> hit > number;
            case ">=" -> hit >= number;
            case "%" -> hit % number == 0;
            default -> hit == number;
        };
    }
}
