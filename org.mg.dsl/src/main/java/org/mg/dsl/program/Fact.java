package org.mg.dsl.program;

import java.util.List;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;

/** What the checker found out about a stretch of the file, for tools to show. */
public sealed interface Fact {
    Span span();

    /** What a name for a value is. */
    enum Role {
        LET,
        /** Of a def or a lambda. */
        PARAMETER,
        /** Of the program. */
        PARAM,
        DIMENSION,
        COUNTER
    }

    record Expression(Span span, Value value) implements Fact {}

    /**
     * At a name that is being given a value.
     *
     * @param origin the name's first declaration, which is an earlier one where a loop carries it
     */
    record Declaration(Span span, Value value, Role role, Span origin) implements Fact {}

    /** At a name that is read. */
    record Use(Span span, Span origin) implements Fact {}

    /** At a field's name, where a record or a type gives it, or where it is read. */
    record Field(Span span, boolean declares) implements Fact {}

    /**
     * At a type's name, where it is used or defined.
     *
     * @param origin the name in its definition
     */
    record Type(Span span, Span origin, Span definition) implements Fact {}

    /** At a named type, for each name in the dimensions that it stands for: what that name means here. */
    record ImpliedUse(Span span, Span origin) implements Fact {}

    /** At a function's name, where it is called or defined. */
    record Function(Span span, FunctionDoc doc) implements Fact {}

    /** At a def's name. */
    record Results(Span span, List<Value> values, Definition body) implements Fact {}

    /** At an import's path. */
    record Import(Span span, List<FunctionDoc> functions) implements Fact {}

    /** At a call, something about its result that the shape does not show. */
    record Remark(Span span, String text) implements Fact {}

    /** A sum of products, with a term for each point of these loops. */
    record Product(Span span, List<Dim> loops, List<Shape> operands, Shape result) implements Fact {}
}
