package org.mg.codegen.mlir.syntax;

import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Text that is not MLIR as we take it, or a program that the dialects asked for cannot express. */
public final class MlirException extends DiagnosticException {
    private static final long serialVersionUID = 1;

    public MlirException(Problem problem, Span span, String message) {
        super(new Diagnostic(problem, span, message));
    }
}
