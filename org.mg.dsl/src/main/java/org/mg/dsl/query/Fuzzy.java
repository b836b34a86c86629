package org.mg.dsl.query;

import com.google.common.base.Ascii;

/** Matches what the user has typed as editors do. */
public final class Fuzzy {
    private Fuzzy() {}

    /** Whether the text has the query's letters, in order and in any case. */
    public static boolean matches(String query, String text) {
        int found = 0;
        for (int i = 0; i < text.length() && found < query.length(); i++) {
            found += folded(text.charAt(i)) == folded(query.charAt(found)) ? 1 : 0;
        }
        return found == query.length();
    }

    private static char folded(char letter) {
        return letter < 128 ? Ascii.toLowerCase(letter) : Character.toLowerCase(Character.toUpperCase(letter));
    }
}
