package org.mg.dsl.source;

/** An error in the user's input, which ends the work that found it. It has a place there, and so no stack trace. */
public abstract class DiagnosticException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    protected DiagnosticException(Diagnostic diagnostic) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    public final Diagnostic diagnostic() {
        return diagnostic;
    }
}
