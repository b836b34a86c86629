package org.mg.dsl.query;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * What a let's name, a parameter or a def's result is, where the text does not say.
 *
 * @param place where a type would stand, and how it would read
 * @param brief the same text, with large records cut short
 * @param isType whether that is a type, which a number, a size and the alternatives of a generic def are not
 */
public record InferredType(Edit place, String brief, boolean isType) {
    public static List<InferredType> of(Analysis analysis, Stmt statement) {
        return switch (statement) {
            case Stmt.Let let ->
                let.value() instanceof Expr.Numeral ? List.of() : bindings(analysis, let.bindings(), true);
            case Stmt.Def def -> Each.concat(bindings(analysis, def.parameters(), false), results(analysis, def));
            default -> List.of();
        };
    }

    public Optional<Edit> insertion() {
        return isType ? Optional.of(place) : Optional.empty();
    }

    private static List<InferredType> bindings(Analysis analysis, List<Stmt.Binding> bindings, boolean inLet) {
        return bindings.stream()
                .filter(binding -> binding.type().isEmpty())
                .map(binding -> binding.name().span())
                .flatMap(name -> binding(analysis, name, inLet).stream())
                .toList();
    }

    private static Optional<InferredType> binding(Analysis analysis, Span name, boolean inLet) {
        List<Value> values = analysis.values(name);
        if (values.isEmpty()) {
            return Optional.empty();
        }
        boolean isType = inLet
                && !values.getFirst().tensors().isEmpty()
                && analysis.defAt(name.start()).filter(Stmt.Def::isGeneric).isEmpty();
        return Optional.of(new InferredType(
                Edit.after(name, ": " + Value.describe(values)), ": " + Descriptions.brief(values), isType));
    }

    private static List<InferredType> results(Analysis analysis, Stmt.Def def) {
        List<List<Value>> alternatives = analysis.results(def);
        if (!def.results().isEmpty() || alternatives.isEmpty()) {
            return List.of();
        }
        int last = def.parameters().isEmpty()
                ? def.name().span().end()
                : def.parameters().getLast().span().end();
        Span parenthesis = analysis
                .tokens(new Span(analysis.file(), last, def.span().end()))
                .stream()
                .filter(token -> token.is(")"))
                .findFirst()
                .orElseThrow()
                .span();
        return List.of(new InferredType(
                Edit.after(parenthesis, arrow(alternatives, Value::describe)),
                arrow(alternatives, Descriptions::brief),
                !def.isGeneric()));
    }

    private static String arrow(List<List<Value>> alternatives, Function<Value, String> description) {
        return alternatives.stream()
                .map(values -> String.join(", ", Each.map(values, description)))
                .distinct()
                .collect(joining(" | ", " -> ", ""));
    }
}
