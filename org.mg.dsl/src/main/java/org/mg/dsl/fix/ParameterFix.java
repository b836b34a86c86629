package org.mg.dsl.fix;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.program.Fact;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** Makes an unknown name a parameter of its def. If the top level has a value of that name, the calls pass it. */
record ParameterFix(Site site, Stmt.Def def) {
    Stream<Fix> fix() {
        if (site.expression(site.span()).isEmpty()) {
            return Stream.empty();
        }
        Optional<Span> outside = site.diagnostic().labels().stream()
                .map(Diagnostic.Label::span)
                .findFirst()
                .or(this::firstAtTopLevel);
        String parameter = name()
                + outside.flatMap(site.analysis()::shape)
                        .filter(_ -> !def.isGeneric())
                        .map(this::type)
                        .orElse("");
        Stream<Edit> declared =
                Stream.of(append(def.name(), Each.map(def.parameters(), Stmt.Binding::span), parameter));
        Stream<Edit> passed = outside.stream()
                .flatMap(_ -> calls())
                .map(call -> append(call.callee(), Each.map(call.arguments(), Expr::span), name()));
        return Stream.of(new Fix(
                "Add a parameter '" + name() + "' to " + def.name().text(),
                Stream.concat(declared, passed).toList(),
                Fix.Kind.GUESS));
    }

    private String name() {
        return site.span().text();
    }

    private Optional<Span> firstAtTopLevel() {
        return Each.only(Stmt.Let.class, site.analysis().tree().statements().stream())
                .flatMap(this::declarations)
                .findFirst();
    }

    private Stream<Span> declarations(Stmt statement) {
        return site.analysis().occurrences().in(statement.span()).stream()
                .filter(other -> other.declares() && other.kind() != Occurrence.Kind.FUNCTION)
                .map(Occurrence::span)
                .filter(other -> other.text().equals(name()));
    }

    /** A parameter's type can declare a name, but not a sum of names. */
    private String type(Shape shape) {
        return ": "
                + shape.map(dim -> dim.isStatic() || dim.asSymbol().isPresent()
                                ? dim
                                : Dim.of(Symbol.unknownDimension(site.span())))
                        .asType();
    }

    /** Those in a def that gives the name another meaning are left for the user. */
    private Stream<Expr.Call> calls() {
        List<Stmt> callers = site.analysis().tree().statements().stream()
                .filter(statement -> !(statement instanceof Stmt.Def)
                        || declarations(statement).findAny().isEmpty())
                .toList();
        return Nodes.all(callers)
                .flatMap(Nodes::calls)
                .filter(call -> site
                        .analysis()
                        .facts(Fact.Function.class, call.callee().span())
                        .stream()
                        .anyMatch(callee -> callee.doc()
                                .definition()
                                .equals(Optional.of(def.name().span()))));
    }

    private Edit append(Expr.Name function, List<Span> items, String item) {
        if (!items.isEmpty()) {
            return Edit.after(items.getLast(), ", " + item);
        }
        SourceFile file = function.span().file();
        Token parenthesis = site.analysis()
                .tokens(new Span(file, function.span().end(), file.text().length()))
                .getFirst();
        return Edit.after(parenthesis.span(), item);
    }
}
