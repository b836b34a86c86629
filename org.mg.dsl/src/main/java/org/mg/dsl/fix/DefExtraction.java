package org.mg.dsl.fix;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Moves the selected expression or statements into a new def. What they read becomes its parameters. */
record DefExtraction(Analysis analysis, Span selected) {
    /** With the parameters' types, and then without, since not every shape can be written as a parameter's. */
    Stream<Fix> fixes() {
        Surroundings around = new Surroundings(analysis, selected);
        List<Stmt> statements = statements();
        List<Occurrence> results = statements.isEmpty() ? List.of() : results();
        boolean isMovable = statements.isEmpty()
                ? around.isExpression()
                        && !around.isDifferentiatedBy()
                        && holdsTensors(selected)
                        && !hasGradient(around.expressions().getLast())
                : !results.isEmpty()
                        && Nodes.all(statements).allMatch(this::isMovable)
                        && results.stream().allMatch(this::canBeReturned);
        if (!isMovable) {
            return Stream.empty();
        }
        String name = around.freshName("extracted");
        String returned =
                String.join(", ", Each.map(results, result -> result.span().text()));
        String body = statements.isEmpty()
                ? " = " + selected.text()
                : " {\n"
                        + (around.indentation() + selected.text())
                                .stripIndent()
                                .indent(2)
                                .replaceAll("(?m)^ +$", "") + "  return " + returned + "\n}";
        return Stream.of(true, false).map(typed -> {
            SequencedMap<String, String> parameters = parameters(typed);
            String call = name + "(" + String.join(", ", parameters.keySet()) + ")";
            return new Fix(
                    "Extract a def",
                    List.of(
                            around.defAbove("def " + name + "(" + String.join(", ", parameters.values()) + ")" + body),
                            statements.isEmpty()
                                    ? analysis.replacing(selected, call)
                                    : new Edit(selected, "let " + returned + " = " + call)),
                    Fix.Kind.SAFE);
        });
    }

    /** The neighbouring statements that are exactly the selection, if there are such. */
    private List<Stmt> statements() {
        List<Stmt> holders = analysis.statementsAt(selected.start()).stream()
                .filter(outer -> outer.span().start() < selected.start())
                .toList();
        if (holders.isEmpty()) {
            return exactly(analysis.statements(selected));
        }
        Stmt holder = holders.getLast();
        return exactly(Nodes.blocks(holder).stream()
                .filter(block -> block.span().contains(selected))
                .findFirst()
                .map(Stmt.Block::statements)
                .orElse(holder instanceof Stmt.Def def ? def.body() : List.of()));
    }

    private List<Stmt> exactly(List<Stmt> block) {
        List<Stmt> inside = block.stream()
                .filter(statement -> selected.contains(statement.span()) && !(statement instanceof Stmt.Return))
                .toList();
        return !inside.isEmpty()
                        && inside.getFirst().span().to(inside.getLast().span()).equals(selected)
                ? inside
                : List.of();
    }

    /** A {@code break} without its loop is left for the checker to refuse. */
    private boolean isMovable(Stmt statement) {
        return switch (statement) {
            case Stmt.Let _,
                    Stmt.Print _,
                    Stmt.Draw _,
                    Stmt.Assert _,
                    Stmt.If _,
                    Stmt.For _,
                    Stmt.While _,
                    Stmt.Break _,
                    Stmt.Continue _ -> Nodes.outermost(statement).stream().noneMatch(this::hasGradient);
            default -> false;
        };
    }

    /** In the def, a parameter would no longer depend on what {@code grad} differentiates by. */
    private boolean hasGradient(Expr expression) {
        return Each.only(Expr.Call.class, Nodes.expressions(List.of(expression)))
                .anyMatch(call -> selected.contains(call.span()) && Surroundings.differentiates(call));
    }

    /** The names that are bound in the selection, and mentioned outside it. */
    private List<Occurrence> results() {
        Set<String> seen = new HashSet<>();
        return values().filter(Occurrence::declares)
                .filter(name -> Each.any(analysis.occurrences().like(name), other -> !selected.contains(other.span())))
                .filter(name -> seen.add(name.span().text()))
                .toList();
    }

    /** Nor would the def's other results depend on this one. */
    private boolean canBeReturned(Occurrence result) {
        return holdsTensors(result.span())
                && analysis.occurrences().like(result).stream()
                        .noneMatch(use -> new Surroundings(analysis, use.span()).isDifferentiatedBy());
    }

    private boolean holdsTensors(Span span) {
        List<Value> values = analysis.values(span);
        return !values.isEmpty()
                && values.stream().noneMatch(value -> value.tensors().isEmpty());
    }

    /** Each name, and how it is declared. A dimension that a type mentions is passed with its tensor. */
    private SequencedMap<String, String> parameters(boolean typed) {
        SequencedMap<String, String> parameters = new LinkedHashMap<>();
        List<Occurrence> inputs = values().filter(
                        name -> !selected.contains(name.origin().orElseThrow()))
                .filter(name -> !isSeenByDefs(name))
                .toList();
        for (Occurrence input : inputs) {
            String name = input.span().text();
            parameters.putIfAbsent(name, typed ? new Surroundings(analysis, input.span()).parameter(name) : name);
        }
        inputs.stream()
                .filter(input -> input.kind() == Occurrence.Kind.DIMENSION)
                .map(input -> input.span().text())
                .filter(name ->
                        parameters.values().stream().anyMatch(text -> text.matches(".*\\[[^\\]]*\\b" + name + "\\b.*")))
                .forEach(parameters::remove);
        return parameters;
    }

    private Stream<Occurrence> values() {
        return analysis.occurrences().in(selected).stream()
                .filter(name -> name.origin().isPresent())
                .filter(name -> switch (name.kind()) {
                    case VALUE, PARAMETER, DIMENSION -> true;
                    case FUNCTION, TYPE, FIELD -> false;
                });
    }

    /** The numbers and params of the top level, and of imports. */
    private boolean isSeenByDefs(Occurrence name) {
        Span origin = name.origin().orElseThrow();
        if (!origin.file().equals(analysis.file())) {
            return true;
        }
        Stmt topLevel = analysis.statementsAt(origin.start()).getFirst();
        return topLevel instanceof Stmt.Param
                || (topLevel instanceof Stmt.Let
                        && !name.isCarried()
                        && Each.any(analysis.values(origin), Value.Num.class::isInstance));
    }
}
