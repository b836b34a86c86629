package org.mg.dsl.fix;

import java.util.List;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;

/** Changes to one file, with a title for a menu. */
public record Fix(String title, List<Edit> edits, Kind kind) {
    /** What the checker must confirm before the fix is offered. */
    public enum Kind {
        /** Spells what was plainly meant, which may let the checker see errors that were hidden. */
        SPELLING,
        /** Removes the diagnostic, and adds no error to its statement. It cannot be meant otherwise. */
        SAFE,
        /** The same, but the program may then compute something that its author did not have in mind. */
        GUESS,
        /** The same, but it leaves code for the user to write, so it is offered last. */
        STUB,
        /** Says more about a def, which may turn a failure at run time into an error at a call. */
        STRICTER
    }

    private static final int MAX_QUOTED = 30;

    static Fix guess(String title, Edit... edits) {
        return new Fix(title, List.of(edits), Kind.GUESS);
    }

    public boolean keepsMeaning() {
        return kind == Kind.SPELLING || kind == Kind.SAFE;
    }

    static String quoted(Span span) {
        return "'" + span.excerpt(MAX_QUOTED) + "'";
    }
}
