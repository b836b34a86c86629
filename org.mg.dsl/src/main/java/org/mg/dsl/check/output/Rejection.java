package org.mg.dsl.check.output;

import java.util.stream.Stream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Ends the checking of one expression with an error. The expression is then invalid. */
public final class Rejection extends DiagnosticException {
    private static final long serialVersionUID = 1;

    public Rejection(Diagnostic diagnostic) {
        super(diagnostic);
    }

    public Rejection(Problem problem, Span span, String message) {
        this(new Diagnostic(problem, span, message));
    }

    public Rejection hint(String text) {
        return new Rejection(diagnostic().hint(text));
    }

    public Rejection label(Span span, String text) {
        return new Rejection(diagnostic().label(span, text));
    }

    /** Labels each operand with its shape. */
    public Rejection showing(Operand... operands) {
        Diagnostic labelled = diagnostic();
        for (Operand operand : operands) {
            labelled = labelled.label(operand.span(), operand.label());
        }
        return new Rejection(labelled);
    }

    /** Points to where the names in these dimensions were declared. */
    public Rejection tracing(Dim... dims) {
        Diagnostic labelled = diagnostic();
        for (Symbol symbol : Stream.of(dims).flatMap(Dim::symbols).distinct().toList()) {
            if (!symbol.isUnknown()) {
                labelled = labelled.label(symbol.origin(), symbol.name() + " is declared here");
            }
        }
        return new Rejection(labelled);
    }
}
