package org.mg.dsl.program;

import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Ends the work on the whole program, since all that follows would be past the same limit. */
public final class LimitException extends DiagnosticException {
    private static final long serialVersionUID = 1;

    public LimitException(Span span, String message) {
        this(new Diagnostic(Problem.LIMIT, span, message));
    }

    public LimitException(Diagnostic diagnostic) {
        super(diagnostic);
    }

    public LimitException hint(String text) {
        return new LimitException(diagnostic().hint(text));
    }

    /** At the call, the import or the {@code grad} that asked for so much. */
    public LimitException movedTo(Span span) {
        return new LimitException(diagnostic().movedTo(span));
    }
}
