package org.mg.dsl.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.Checker;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** The values and the functions that can be named at some place, the nearest first. */
public record Visible(List<Name> values, List<FunctionDoc> functions) {
    /** A predefined number has no declaration. */
    public record Name(String text, List<Value> values, Optional<Occurrence> declaration) {}

    public static Visible at(Analysis analysis, int offset) {
        Walk walk = new Walk(analysis, offset, new LinkedHashMap<>(), new LinkedHashMap<>());
        Checker.PREDEFINED.forEach((name, number) ->
                walk.values.put(name, new Name(name, List.of(new Value.Num(number)), Optional.empty())));
        FrontEnd.get().builtins().stream()
                .collect(Collectors.groupingBy(FunctionDoc::name, TreeMap::new, Collectors.toList()))
                .reversed()
                .forEach(walk.functions::put);
        walk.block(analysis.tree().statements());
        return new Visible(
                List.copyOf(walk.values.reversed().values()),
                walk.functions.reversed().values().stream()
                        .flatMap(List::stream)
                        .toList());
    }

    public Optional<Name> value(String text) {
        return values.stream().filter(name -> name.text.equals(text)).findFirst();
    }

    private record Walk(
            Analysis analysis,
            int offset,
            SequencedMap<String, Name> values,
            SequencedMap<String, List<FunctionDoc>> functions) {
        void block(List<Stmt> statements) {
            for (Stmt statement : statements) {
                if (statement.span().end() < offset) {
                    pass(statement);
                } else if (statement.span().start() <= offset) {
                    enter(statement);
                }
            }
        }

        private void pass(Stmt statement) {
            switch (statement) {
                case Stmt.Let let -> declare(let.span().start(), let.span().end());
                case Stmt.Def def -> define(def.name());
                case Stmt.BrokenDef def -> define(def.name());
                case Stmt.Import use ->
                    analysis.facts(Fact.Import.class, use.path().span()).stream()
                            .flatMap(imported -> imported.functions().stream())
                            .forEach(function -> functions.putLast(function.name(), List.of(function)));
                default -> {}
            }
        }

        private void enter(Stmt statement) {
            if (statement instanceof Stmt.Def) {
                values.values().removeIf(name -> !name.values.stream().allMatch(Value.Num.class::isInstance));
            }
            List<Stmt> body = Nodes.body(statement);
            boolean inCount = statement instanceof Stmt.For loop
                    && offset <= loop.count().span().end();
            if (statement instanceof Stmt.Def || (statement instanceof Stmt.For && !inCount)) {
                int header = body.isEmpty() ? offset : body.getFirst().span().start();
                declare(statement.span().start(), Math.min(header, offset));
                block(body);
            }
        }

        private void declare(int start, int end) {
            for (Occurrence name : analysis.occurrences().in(new Span(analysis.file(), start, end))) {
                if (name.declares() && name.kind() != Occurrence.Kind.FUNCTION) {
                    String text = name.span().text();
                    values.putLast(text, new Name(text, analysis.values(name.span()), Optional.of(name)));
                }
            }
        }

        private void define(Expr.Name name) {
            functions.putLast(
                    name.text(), Each.map(analysis.facts(Fact.Function.class, name.span()), Fact.Function::doc));
        }
    }
}
