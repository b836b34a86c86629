package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.mg.dsl.util.Each;

/** A {@code map} that runs as one batch cannot say which row failed, and may meet a later row's failure first. */
final class BatchedFailures {
    private static final String ROW = ", where row = ";

    private BatchedFailures() {}

    /** The interpreter's message, without the rows of those maps for which compiled code names none. */
    static String withRowsOf(String actual, String expected) {
        return expected.lines()
                .filter(line -> !line.contains(ROW) || actual.contains(line.substring(0, line.indexOf(ROW)) + ROW))
                .collect(joining("\n"));
    }

    static List<String> rows(String failure) {
        return failure.lines().filter(line -> line.contains(ROW)).toList();
    }

    /** Whether the two can be failures of different rows of one batch. */
    static boolean areOfOneBatch(String actual, String expected) {
        List<String> lines = expected.lines().toList();
        List<Integer> batches = Each.positions(
                lines, line -> line.contains(ROW) && !actual.contains(line.substring(0, line.indexOf(ROW)) + ROW));
        if (batches.isEmpty() || actual.isEmpty()) {
            return false;
        }
        String outside = String.join("\n", lines.subList(batches.getLast() + 1, lines.size()));
        return actual.endsWith(withRowsOf(actual, outside))
                && (!check(actual).equals(check(expected)) || calls(actual).equals(calls(expected)));
    }

    /** The headline and the place. */
    private static String check(String failure) {
        return failure.replaceFirst("(?s)(\n  at \\S+).*", "$1");
    }

    private static List<String> calls(String failure) {
        return failure.lines()
                .skip(2)
                .filter(line -> !line.contains(ROW))
                .map(line -> line.replaceFirst("-?\\d+$", ""))
                .toList();
    }
}
