package org.mg.dsl.check.output;

import org.mg.dsl.shape.Dim;

/** Counted nouns for messages. */
public final class Counts {
    private Counts() {}

    public static String of(int count, String noun) {
        return of(Dim.of(count), noun);
    }

    public static String of(Dim count, String noun) {
        String plural = noun.equals("axis") ? "axes" : noun + "s";
        return count + " " + (count.equals(Dim.of(1)) ? noun : plural);
    }
}
