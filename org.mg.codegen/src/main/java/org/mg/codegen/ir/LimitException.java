package org.mg.codegen.ir;

import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** A program that checks, but is too large to compile. */
public final class LimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Diagnostic diagnostic;

    public LimitException(Span span, String message) {
        this(new Diagnostic(Problem.LIMIT, span, message));
    }

    private LimitException(Diagnostic diagnostic) {
        super(diagnostic.message());
        this.diagnostic = diagnostic;
    }

    /** Counts the op, and refuses it if it is one too many. */
    public static void spend(OperationBudget budget, Op op) {
        if (!budget.spend()) {
            throw new LimitException(budget.refusal(op.span()));
        }
    }

    /** At the place that asked for so much. */
    public LimitException movedTo(Span span) {
        return new LimitException(diagnostic.movedTo(span));
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
