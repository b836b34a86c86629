package org.mg.dsl.query;

import java.util.Optional;
import org.mg.dsl.source.Span;

/**
 * A name in the text, and what it stands for.
 *
 * @param origin where that is first declared; nowhere, for what the compiler itself provides
 * @param isCarried whether some loop or if carries it
 */
public record Occurrence(Span span, Kind kind, Optional<Span> origin, boolean declares, boolean isCarried) {
    public enum Kind {
        FUNCTION,
        VALUE,
        PARAMETER,
        DIMENSION,
        TYPE,
        /** Each is its own origin. {@link FieldFlow} tells which are the same. */
        FIELD
    }

    /** Whether the user did not define it. The prelude is the one file with no place on disk that others can use. */
    public boolean isBuiltIn() {
        return origin.map(
                        at -> !at.file().equals(span.file()) && at.file().path().isEmpty())
                .orElse(true);
    }

    /** Also across the analyses of different files, each of which reads its imports for itself. */
    public boolean meansTheSameAs(Occurrence other) {
        if (isBuiltIn() || other.isBuiltIn()) {
            return isBuiltIn() && other.isBuiltIn() && span.text().equals(other.span.text());
        }
        Span mine = origin.orElseThrow();
        Span theirs = other.origin.orElseThrow();
        return mine.start() == theirs.start() && mine.file().isSameFileAs(theirs.file());
    }
}
