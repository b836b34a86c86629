package org.mg.dsl.syntax;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.Span;

/** A statement, as it was written. One with a syntax error keeps only the names that it binds. */
public sealed interface Stmt {
    Span span();

    record Import(Expr.Text path, Span span) implements Stmt {}

    /** A body after {@code =} is a lone {@link Return}. */
    record Def(Expr.Name name, List<Binding> parameters, List<Type> results, List<Stmt> body, Span span)
            implements Stmt {
        public boolean isGeneric() {
            return parameters.stream().anyMatch(parameter -> parameter.type.isEmpty());
        }
    }

    record BrokenDef(Expr.Name name, Span span) implements Stmt {}

    record Let(List<Binding> bindings, Expr value, Span span) implements Stmt {}

    record Print(List<Expr> items, Span span) implements Stmt {}

    record Save(Expr.Text path, Expr value, Span span) implements Stmt {}

    record For(Expr.Name counter, Expr count, List<Stmt> body, Span span) implements Stmt {}

    record Return(List<Expr> values, Span span) implements Stmt {}

    record Binding(Expr.Name name, Optional<Type> type) {
        public Span span() {
            return name.span().to(type.map(Type::span).orElse(name.span()));
        }
    }

    record Type(List<Expr> dimensions, Span span) {}
}
