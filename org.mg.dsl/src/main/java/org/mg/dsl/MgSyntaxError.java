package org.mg.dsl;

import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.resource.XtextSyntaxDiagnostic;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;

/** A syntax error as an EMF resource lists it. Lines and columns count from 1. */
final class MgSyntaxError extends XtextSyntaxDiagnostic {
    private final Diagnostic error;
    private final Span span;

    MgSyntaxError(INode root, Diagnostic error) {
        super(root);
        this.error = error;
        this.span = error.span();
    }

    @Override
    public String getCode() {
        return error.problem().code();
    }

    @Override
    public String getMessage() {
        return MgValidator.message(error);
    }

    @Override
    public String[] getData() {
        return MgValidator.relatedPlaces(error);
    }

    @Override
    public String getLocation() {
        return span.file().name();
    }

    @Override
    public int getOffset() {
        return span.start();
    }

    @Override
    public int getLength() {
        return span.length();
    }

    @Override
    public int getLine() {
        return span.line();
    }

    @Override
    public int getColumn() {
        return span.file().columnOf(span.start()) + 1;
    }

    @Override
    public int getLineEnd() {
        return span.file().lineOf(span.end()) + 1;
    }

    @Override
    public int getColumnEnd() {
        return span.file().columnOf(span.end()) + 1;
    }
}
