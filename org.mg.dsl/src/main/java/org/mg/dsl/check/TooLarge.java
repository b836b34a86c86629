package org.mg.dsl.check;

import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;

/** Ends the checking of the whole program, since all that follows would be past the same limit. */
final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    TooLarge(Diagnostic diagnostic) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    Diagnostic diagnostic() {
        return diagnostic;
    }

    /** At the call or the import that led here. */
    TooLarge movedTo(Span span) {
        return new TooLarge(diagnostic.movedTo(span));
    }
}
