package org.mg.dsl.fix;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Puts a let's value in the place of each use of its name, and removes the let. */
record LetInlining(Analysis analysis, Stmt.Let let) {
    Stream<Fix> fix() {
        Stmt.Binding binding = let.bindings().getFirst();
        Optional<Occurrence> name =
                analysis.occurrences().at(binding.name().span().start());
        if (let.bindings().size() > 1
                || binding.type().isPresent()
                || name.isEmpty()
                || name.get().isCarried()
                || mayBeImported()) {
            return Stream.empty();
        }
        List<Surroundings> uses = analysis.occurrences().like(name.get()).stream()
                .filter(use -> !use.declares())
                .map(use -> new Surroundings(analysis, use.span()))
                .toList();
        if (uses.isEmpty()
                || Each.any(uses, Surroundings::isDifferentiatedBy)
                || isOutdatedAt(uses.getLast().place())) {
            return Stream.empty();
        }
        List<Edit> edits = Each.concat(
                List.of(new Edit(removed(), "")),
                Each.map(uses, use -> analysis.replacing(use.place(), valueFor(use))));
        return Stream.of(new Fix("Inline " + Fix.quoted(binding.name().span()), edits, Fix.Kind.SAFE));
    }

    /** Other files see the numbers of the top level. */
    private boolean mayBeImported() {
        return analysis.statementsAt(let.span().start()).size() == 1
                && Each.any(analysis.values(let.value().span()), Value.Num.class::isInstance);
    }

    /** Whether a name that the value reads is bound again before the use, or in a loop around it. */
    private boolean isOutdatedAt(Span use) {
        Set<String> read = analysis.occurrences().in(let.value().span()).stream()
                .filter(name -> name.kind() != Occurrence.Kind.FIELD)
                .map(name -> name.span().text())
                .collect(Collectors.toSet());
        int end = analysis.statementsAt(use.start()).stream()
                .filter(outer -> outer instanceof Stmt.For || outer instanceof Stmt.While)
                .filter(loop -> !loop.span().contains(let.span()))
                .mapToInt(loop -> loop.span().end())
                .findFirst()
                .orElse(use.start());
        // A let binds its names after its value is made.
        List<Span> boundLater = Each.only(Stmt.Let.class, new Surroundings(analysis, use).statement().stream())
                .filter(_ -> end == use.start())
                .flatMap(own -> own.bindings().stream().map(Stmt.Binding::span))
                .toList();
        return analysis.occurrences().in(new Span(analysis.file(), let.span().end(), end)).stream()
                .filter(name -> name.declares() && name.kind() != Occurrence.Kind.FIELD)
                .anyMatch(name -> read.contains(name.span().text())
                        && !Each.any(boundLater, bound -> bound.contains(name.span())));
    }

    /** Its lines, unless they hold more, such as a comment. */
    private Span removed() {
        Span lines = let.span().lines();
        return lines.text().strip().equals(let.span().text()) ? lines : let.span();
    }

    private String valueFor(Surroundings use) {
        Expr value = let.value();
        boolean bindsLoosely =
                value instanceof Expr.Chain || value instanceof Expr.Negation || value instanceof Expr.Not;
        List<Expr> outer = use.expressions();
        boolean standsAlone = !outer.isEmpty()
                && (outer.size() == 1
                        || switch (outer.get(outer.size() - 2)) {
                            case Expr.Call _,
                                    Expr.Parenthesised _,
                                    Expr.RecordLiteral _,
                                    Expr.Lambda _,
                                    Expr.Formatted _ -> true;
                            case Expr.Indexing indexing ->
                                !indexing.target().span().equals(use.place());
                            default -> false;
                        });
        return bindsLoosely && !standsAlone
                ? "(" + value.span().text() + ")"
                : value.span().text();
    }
}
