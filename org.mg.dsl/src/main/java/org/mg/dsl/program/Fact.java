package org.mg.dsl.program;

import org.mg.dsl.source.Span;

/** What the checker found out about a stretch of the file, for tools to show. */
public sealed interface Fact {
    Span span();

    record Expression(Span span, Value value) implements Fact {}

    /** At the name of a {@code let} or of a parameter. */
    record Declaration(Span span, Value value) implements Fact {}

    /** At a function's name, where it is called or defined. */
    record Function(Span span, FunctionDoc doc) implements Fact {}
}
