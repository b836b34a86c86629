package org.mg.dsl.check;

/** Counted nouns for messages. */
final class Counts {
    private Counts() {}

    static String of(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
