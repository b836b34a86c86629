package org.mg.codegen.mlir.syntax;

import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Text that is not MLIR as we take it, or a program that the dialects asked for cannot express. */
public final class MlirException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    public MlirException(Problem problem, Span span, String message) {
        super(message);
        this.diagnostic = new Diagnostic(problem, span, message);
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
