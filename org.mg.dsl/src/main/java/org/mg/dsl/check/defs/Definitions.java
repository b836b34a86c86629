package org.mg.dsl.check.defs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.Statements;
import org.mg.dsl.check.flow.Seams;
import org.mg.dsl.check.output.Tally;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Makes definitions of checked bodies. One that reads params takes them as its last parameters, under the same variables and symbols. */
public final class Definitions {
    private Definitions() {}

    /** Of all the steps so far. It also makes the checks that need the whole body. */
    static Definition finish(
            Context context,
            Expr.Name name,
            List<Symbol> sizes,
            List<Definition.Parameter> tensors,
            List<Value> results,
            boolean isTyped) {
        List<Value> params = context.steps().parametersRead();
        Tally tally = context.file().tally();
        List<Symbol> allSizes = Each.concat(sizes, symbols(params));
        List<Definition.Parameter> allTensors = Each.concat(
                tensors,
                Each.map(
                        Value.tensors(params),
                        tensor -> new Definition.Parameter(
                                tally.parameter(new Value.Tensor(tensor))
                                        .orElseThrow()
                                        .name(),
                                tensor)));
        Set<Symbol> known = Set.copyOf(allSizes);
        // A `?` in a typed def's result stays `?` for its callers, even if it is a parameter's.
        List<Dim> sizeResults = results.stream()
                .flatMap(result -> result instanceof Value.Size(Dim dim)
                        ? Stream.of(dim)
                        : result.tensors().stream().flatMap(tensor -> tensor.shape().dims().stream()))
                .filter(dim -> !dim.symbols().allMatch(known::contains) || (dim.isUnknown() && isTyped))
                .distinct()
                .toList();
        Definition definition = new Definition(
                name.text(),
                allSizes,
                allTensors,
                context.steps().finish(),
                sizeResults,
                Value.tensors(results),
                name.span());
        context.file().gradients().check(definition, Seams.NONE, context.reporter());
        context.reporter().finish(definition);
        return definition;
    }

    static List<Symbol> symbols(List<Value> params) {
        return Each.only(Value.Size.class, params.stream())
                .map(size -> size.dim().asSymbol().orElseThrow())
                .toList();
    }

    /** Checks a test's block. */
    public static Definition test(Stmt.Test test, Context context) {
        new Statements(context).check(test.block());
        context.scope().declared().stream()
                .filter(Binding::isUnusedLet)
                .map(Binding::unusedWarning)
                .forEach(context.reporter()::report);
        Definition body =
                finish(context, new Expr.Name("test", test.name().span()), List.of(), List.of(), List.of(), true);
        return withDefaults(
                body, context.steps().parametersRead(), context.file().tally());
    }

    /** For a caller outside the program: a definition that gives the params their defaults. */
    static Definition withDefaults(Definition inner, List<Value> params, Tally tally) {
        if (params.isEmpty()) {
            return inner;
        }
        Span span = inner.span();
        ToDoubleFunction<Value> preset =
                param -> Parameter.number(tally.parameter(param).orElseThrow().preset());
        Map<Symbol, Dim> sizes = new HashMap<>();
        symbols(params)
                .forEach(symbol ->
                        sizes.put(symbol, Dim.of((long) preset.applyAsDouble(new Value.Size(Dim.of(symbol))))));
        List<Symbol> sizeResults = Each.map(inner.sizeResults(), _ -> Symbol.unknownDimension(span));
        List<Variable> settings = Value.tensors(params);
        List<Definition.Parameter> own = Each.map(
                inner.parameters().subList(0, inner.parameters().size() - settings.size()),
                parameter -> new Definition.Parameter(
                        parameter.name(),
                        tally.variable(parameter.variable().shape().map(dim -> dim.substitute(sizes)))));
        List<Variable> results = Each.map(
                inner.results(),
                result -> tally.variable(result.shape()
                        .map(dim -> inner.sizeResults().contains(dim)
                                ? Dim.of(sizeResults.get(inner.sizeResults().indexOf(dim)))
                                : dim.substitute(sizes))));
        List<Step> steps = new ArrayList<>();
        settings.forEach(tensor -> steps.add(new Step.Compute(
                tensor, new Operation.Fill(preset.applyAsDouble(new Value.Tensor(tensor))), List.of(), span)));
        steps.add(new Step.Call(
                inner,
                Each.map(inner.sizeParameters(), symbol -> Dim.of(symbol).substitute(sizes)),
                Each.concat(Each.map(own, Definition.Parameter::variable), settings),
                sizeResults,
                results,
                span));
        return new Definition(
                inner.name(),
                inner.sizeParameters().stream()
                        .filter(symbol -> !sizes.containsKey(symbol))
                        .toList(),
                own,
                List.copyOf(steps),
                Each.map(sizeResults, Dim::of),
                results,
                span);
    }
}
