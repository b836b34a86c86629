package org.mg.dsl.fix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Step;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.Visible;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * Names the {@code ?}s of a typed def. Those that its body checks at run time to be equal get one name, so that the
 * checker can refuse a wrong call instead.
 */
final class DimensionNames {
    private static final List<String> LETTERS = List.of("m", "k", "n", "p", "q", "r", "s", "t");

    private final Analysis analysis;
    private final Stmt.Def def;
    private final Map<Symbol, Dim> equal = new HashMap<>();
    private final Map<Symbol, Dim> names = new HashMap<>();
    private final Iterator<String> unused;

    private DimensionNames(Analysis analysis, Stmt.Def def) {
        this.analysis = analysis;
        this.def = def;
        Set<String> taken = Stream.concat(
                        analysis.tokens(def.span()).stream().map(Token::text),
                        analysis.visibleAt(def.span().start()).values().map(Visible.Name::text))
                .collect(Collectors.toSet());
        this.unused = Stream.concat(
                        LETTERS.stream(), Stream.iterate(1, i -> i + 1).map(i -> "n" + i))
                .filter(name -> !taken.contains(name))
                .iterator();
    }

    static Stream<Fix> of(Analysis analysis, Stmt.Def def) {
        return analysis.facts(Fact.Results.class, def.name().span()).stream()
                .filter(_ -> !def.isGeneric())
                .map(Fact.Results::body)
                .filter(checked -> Each.any(checked.sizeParameters(), Symbol::isUnknown))
                .map(checked -> new DimensionNames(analysis, def).fix(checked))
                .filter(fix -> !fix.edits().isEmpty());
    }

    private Fix fix(Definition checked) {
        Set<Symbol> parameters = Set.copyOf(checked.sizeParameters());
        Each.only(Step.Require.class, checked.body().stream())
                .map(Step.Require::condition)
                .filter(condition -> condition.relation() == Condition.Relation.EQUAL)
                .filter(condition -> Stream.concat(
                                condition.left().symbols(), condition.right().symbols())
                        .allMatch(parameters::contains))
                .forEach(condition -> unify(
                        condition.left().substitute(equal), condition.right().substitute(equal)));
        checked.sizeParameters().stream()
                .filter(symbol -> symbol.isUnknown() && !equal.containsKey(symbol))
                .forEach(symbol -> names.put(symbol, Dim.of(Symbol.named(unused.next(), symbol.origin()))));
        List<Edit> edits = new ArrayList<>();
        for (Stmt.Binding parameter : def.parameters()) {
            respell(parameter.type().orElseThrow(), parameter.name().span()).forEach(edits::add);
        }
        if (def.body().getLast() instanceof Stmt.Return(List<Expr> values, Span _)
                && values.size() == def.results().size()) {
            for (int i = 0; i < values.size(); i++) {
                respell(def.results().get(i), values.get(i).span()).forEach(edits::add);
            }
        }
        return new Fix("Name the '?' dimensions of " + def.name().text(), edits, Fix.Kind.STRICTER);
    }

    private void unify(Dim left, Dim right) {
        boolean replacesRight = right.isUnknown();
        Dim value = replacesRight ? left : right;
        (replacesRight ? right : left)
                .asSymbol()
                .filter(symbol -> symbol.isUnknown() && value.symbols().noneMatch(symbol::equals))
                .ifPresent(symbol -> {
                    equal.replaceAll((_, known) -> known.substitute(Map.of(symbol, value)));
                    equal.put(symbol, value);
                });
    }

    /** A named type stays as it is, since other defs may use it. */
    private Stream<Edit> respell(Stmt.Type type, Span value) {
        return analysis.value(value).stream()
                .flatMap(known -> TypedTensor.in(analysis, type, known))
                .filter(tensor -> type.span().contains(tensor.type().span()))
                .flatMap(tensor -> respell(tensor.type(), tensor.shape()).stream());
    }

    private Optional<Edit> respell(Stmt.Type type, Shape shape) {
        List<Expr> written = type.dimensions();
        if (written.size() != shape.rank() || !Each.any(written, Expr.Unknown.class::isInstance)) {
            return Optional.empty();
        }
        List<String> dimensions = Each.map(shape.axes(), axis -> {
            Dim named = shape.dim(axis).substitute(equal).substitute(names);
            return written.get(axis) instanceof Expr.Unknown && named.symbols().noneMatch(Symbol::isUnknown)
                    ? named.toString()
                    : written.get(axis).span().text();
        });
        return Optional.of(new Edit(type.span(), "tensor[" + TypeFixes.dimensions(dimensions) + "]"));
    }
}
