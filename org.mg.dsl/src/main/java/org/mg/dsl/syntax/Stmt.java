package org.mg.dsl.syntax;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A statement, as it was written. One with a syntax error keeps only the names that it binds. */
public sealed interface Stmt {
    Span span();

    record Precision(Expr.Name name, Span span) implements Stmt {}

    record Import(Expr.Text path, Span span) implements Stmt {
        /** One that no text shows is of a notebook's earlier cell. Its names hide those of the imports before it. */
        public boolean isImplied() {
            return span.start() == span.end();
        }
    }

    /** A body after {@code =} is a lone {@link Return}. */
    record Def(Expr.Name name, List<Binding> parameters, List<Type> results, List<Stmt> body, Span span)
            implements Stmt {
        public boolean isGeneric() {
            return parameters.stream().anyMatch(parameter -> parameter.type.isEmpty());
        }
    }

    record BrokenDef(Expr.Name name, Span span) implements Stmt {}

    record TypeDef(Expr.Name name, Optional<Type> type, Span span) implements Stmt {}

    record Param(Expr.Name name, Expr value, Span span) implements Stmt {}

    record Test(Expr.Text name, Block block, Span span) implements Stmt {}

    record Let(List<Binding> bindings, Expr value, Span span) implements Stmt {}

    record Print(List<Expr> items, Span span) implements Stmt {}

    /** A {@code plot}, a {@code scatter} or an {@code image}. Its first item is the title. */
    record Draw(String keyword, List<Expr> items, Span span) implements Stmt {}

    record Save(Expr path, Expr value, Span span) implements Stmt {}

    record Assert(Expr condition, Optional<Expr> message, Span span) implements Stmt {}

    /** An {@code if}, each {@code else if}, and the {@code else}. */
    record If(List<Branch> branches, Optional<Block> otherwise, Span span) implements Stmt {}

    /** Its range holds the arguments of {@code range}. */
    record For(Expr.Name counter, List<Expr> range, Block block, Span span) implements Stmt {}

    record While(Expr condition, Block block, Span span) implements Stmt {}

    record Break(Span span) implements Stmt {}

    record Continue(Span span) implements Stmt {}

    record Return(List<Expr> values, Span span) implements Stmt {}

    record Binding(Expr.Name name, Optional<Type> type) {
        public Span span() {
            return name.span().to(type.map(Type::span).orElse(name.span()));
        }
    }

    record Branch(Expr condition, Block block) {}

    /** Its span goes from brace to brace. */
    record Block(List<Stmt> statements, Span span) {}

    sealed interface Type {
        Span span();

        /** This type, and after it the types of its fields at any depth. */
        default Stream<Type> parts() {
            return this instanceof RecordType record
                    ? Stream.concat(Stream.of(this), record.fields.stream().flatMap(field -> field.type.parts()))
                    : Stream.of(this);
        }

        /** All those that are written in it. */
        default List<Expr> dimensions() {
            return Each.only(TensorType.class, parts())
                    .flatMap(tensor -> tensor.dimensions.stream())
                    .toList();
        }
    }

    record TensorType(List<Expr> dimensions, Span span) implements Type {}

    record RecordType(List<FieldType> fields, Span span) implements Type {}

    record FieldType(Expr.Name name, Type type) {}

    record NamedType(Expr.Name name) implements Type {
        @Override
        public Span span() {
            return name.span();
        }
    }
}
