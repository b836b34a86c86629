package org.mg.dsl.fix;

import com.google.common.primitives.Ints;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Finds the names that a mistyped one may stand for. */
final class Typos {
    static final int MAX_SUGGESTIONS = 4;

    /** Keeps the table of distances small, whatever a file holds. */
    private static final int MAX_LENGTH = 200;

    private Typos() {}

    /** The closest first. About one letter in four may be wrong, and case does not count. */
    static Stream<String> closest(String typed, Stream<String> candidates) {
        int[] letters = letters(typed);
        int limit = letters.length > MAX_LENGTH ? -1 : (letters.length + 2) / 4;
        ToIntFunction<String> distance = name -> distance(letters, letters(name));
        return candidates
                .distinct()
                .filter(name -> !name.equals(typed))
                .filter(name ->
                        Math.abs(letters(name).length - letters.length) <= limit && distance.applyAsInt(name) <= limit)
                .sorted(Comparator.comparingInt(distance))
                .limit(MAX_SUGGESTIONS);
    }

    private static int[] letters(String name) {
        return name.toLowerCase(Locale.ROOT).codePoints().toArray();
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(int[] a, int[] b) {
        int[][] cost = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                boolean swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                cost[i][j] = Ints.min(
                        replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1, swapped ? cost[i - 2][j - 2] + 1 : replaced);
            }
        }
        return cost[a.length][b.length];
    }
}
