package org.mg.dsl.query;

/** Matches what the user has typed as editors do. */
public final class Fuzzy {
    private Fuzzy() {}

    /** Whether the text has the query's letters, in order and in any case. */
    public static boolean matches(String query, String text) {
        int found = 0;
        for (int i = 0; i < text.length() && found < query.length(); i++) {
            found += text.regionMatches(true, i, query, found, 1) ? 1 : 0;
        }
        return found == query.length();
    }
}
