package org.mg.runtime.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** A program has errors, or is too large to compile. The message has a line for each error. */
public final class CompileException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> errors;

    CompileException(List<Diagnostic> errors) {
        super(errors.stream().map(Diagnostic::toString).collect(joining("\n")));
        this.errors = errors;
    }

    /** The errors. Only their message survives serialisation. */
    public List<Diagnostic> errors() {
        return requireNonNullElse(errors, List.of());
    }
}
