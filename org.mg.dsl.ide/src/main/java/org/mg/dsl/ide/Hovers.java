package org.mg.dsl.ide;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.mg.dsl.check.Precision;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Shows the shape of the smallest expression under the cursor, or a function's signature. */
record Hovers(Analysis analysis, Markup markup) {
    private static final int MAX_QUOTED = 60;

    Optional<Hover> at(int offset) {
        return analysis.factsNear(offset).stream()
                .filter(fact ->
                        fact.span().start() <= offset && offset < fact.span().end() && isShown(fact))
                .map(Fact::span)
                .min(Comparator.comparingInt(Span::length))
                .map(span -> new Hover(
                        analysis.facts(Fact.Function.class, span).stream()
                                .findFirst()
                                .map(this::function)
                                .or(() -> analysis.facts(Fact.Type.class, span).stream()
                                        .findFirst()
                                        .map(this::type))
                                .orElseGet(() -> value(span)),
                        Positions.range(span)));
    }

    private static boolean isShown(Fact fact) {
        return switch (fact) {
            case Fact.Expression _, Fact.Function _, Fact.Type _ -> true;
            case Fact.Declaration name -> !(name.value() instanceof Value.Invalid);
            case Fact.Use _,
                    Fact.ImpliedUse _,
                    Fact.Field _,
                    Fact.Results _,
                    Fact.Import _,
                    Fact.Product _,
                    Fact.Remark _ -> false;
        };
    }

    /** At a call, also what this call gives. */
    private MarkupContent function(Fact.Function function) {
        List<Span> calls = analysis.statementsAt(function.span().start()).stream()
                .flatMap(Nodes::calls)
                .filter(call -> call.callee().span().equals(function.span()))
                .map(Expr::span)
                .toList();
        return markup.content(
                Stream.concat(
                                Stream.of(function.doc().signature()),
                                calls.stream().flatMap(this::shapes))
                        .toList(),
                Stream.concat(Stream.of(function.doc().text()), calls.stream().flatMap(this::notes))
                        .toList());
    }

    private MarkupContent type(Fact.Type type) {
        return markup.content(type.definition().text().lines().toList(), List.of(DocComments.above(type.origin())));
    }

    private MarkupContent value(Span span) {
        Stream<String> ofDeclaration = analysis
                .occurrences()
                .at(span.start())
                .filter(name -> name.span().equals(span))
                .flatMap(Occurrence::origin)
                .stream()
                .flatMap(origin -> Stream.concat(Stream.of(DocComments.ofValue(origin)), remarksOnLet(origin)));
        return markup.content(
                shapes(span).toList(), Stream.concat(ofDeclaration, notes(span)).toList());
    }

    /** A name for the result of a call shows the remarks on that call. */
    private Stream<String> remarksOnLet(Span name) {
        return Each.only(Stmt.Let.class, analysis.statementsAt(name.start()).stream())
                .filter(let -> let.bindings().stream()
                        .limit(1)
                        .anyMatch(first -> first.name().span().equals(name)))
                .flatMap(let -> remarks(let.value().withoutParentheses().span()));
    }

    /** The body of a generic def has a shape for each of its specialisations. */
    private Stream<String> shapes(Span span) {
        return analysis.values(span).stream()
                .map(value -> Descriptions.lines(span.excerpt(MAX_QUOTED), value))
                .distinct()
                .flatMap(List::stream);
    }

    private Stream<String> notes(Span span) {
        Stream<String> costs = analysis.facts(Fact.Product.class, span).stream()
                .flatMap(product -> ProductCost.describe(
                        product, Precision.of(analysis.tree().statements()))
                        .stream());
        return Stream.concat(costs.distinct(), remarks(span));
    }

    private Stream<String> remarks(Span span) {
        return analysis.facts(Fact.Remark.class, span).stream()
                .map(Fact.Remark::text)
                .distinct();
    }
}
