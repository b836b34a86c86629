package org.mg.codegen.ir;

import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** A program that checks, but is too large to compile. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    public LimitException(Span span, String message) {
        super(message);
        this.diagnostic = new Diagnostic(Problem.LIMIT, span, message);
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
