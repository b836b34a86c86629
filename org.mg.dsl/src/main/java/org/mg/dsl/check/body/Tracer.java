package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.check.body.Site.News;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * Puts a probe at each {@link Site} while a program is checked. A probe is a kind of print, so every pass already keeps
 * it in its place, and leaves it out of the code that a gradient runs again.
 */
public final class Tracer {
    private record Progress(Site latest, int bindingsReported) {}

    private final List<Site> sites = new ArrayList<>();
    private final IdentityHashMap<Scope, Progress> scopes = new IdentityHashMap<>();
    private final IdentityHashMap<List<Step>, Integer> stepsReported = new IdentityHashMap<>();

    /** By their probes' numbers. Some are in code that never runs. */
    public List<Site> sites() {
        return List.copyOf(sites);
    }

    void before(Stmt statement, Context place) {
        boolean isLoop = statement instanceof Stmt.For || statement instanceof Stmt.While;
        add(isLoop ? Site.Kind.LOOP : Site.Kind.STATEMENT, headOf(statement), place);
    }

    void atIteration(Stmt loop, Context body) {
        add(Site.Kind.ITERATION, headOf(loop), body);
    }

    public void atEnd(Context place) {
        Site latest = latestIn(place.scope());
        if (latest != null && place.steps().isReachable()) {
            add(Site.Kind.END, latest.span(), place);
        }
    }

    public void afterCall(Expr.Name def, List<Value> results, Span call, Steps caller) {
        List<Binding> returned = IntStream.range(0, results.size())
                .mapToObj(i -> {
                    String name = def.text() + " returned" + (results.size() > 1 ? " (" + (i + 1) + ")" : "");
                    return new Binding(new Expr.Name(name, call), Fact.Role.LET, results.get(i), call);
                })
                .toList();
        probe(new Site(Site.Kind.RETURN, call, news(returned, List.of()), null, null), caller);
    }

    /** Without its blocks. */
    private static Span headOf(Stmt statement) {
        return Nodes.blocks(statement).stream()
                .findFirst()
                .map(block -> new Span(
                        statement.span().file(),
                        statement.span().start(),
                        block.span().start()))
                .orElse(statement.span());
    }

    private void add(Site.Kind kind, Span span, Context place) {
        Scope scope = place.scope();
        Progress progress = scopes.get(scope);
        List<Step> block = place.steps().current();
        News news = news(
                scope.ownAfter(progress == null ? 0 : progress.bindingsReported),
                List.copyOf(block.subList(stepsReported.getOrDefault(block, 0), block.size())));
        Site site = new Site(kind, span, news, latestIn(scope), place);
        probe(site, place.steps());
        scopes.put(scope, new Progress(site, scope.additions()));
        stepsReported.put(block, block.size());
    }

    private @Nullable Site latestIn(Scope scope) {
        Progress progress = scopes.get(scope);
        return progress != null
                ? progress.latest
                : scope.outer().map(this::latestIn).orElse(null);
    }

    private static News news(List<Binding> bindings, List<Step> steps) {
        List<Value> values = Each.map(bindings, Binding::value);
        List<Variable> tensors = Value.tensors(values);
        List<Dim> dimensions = tensors.stream()
                .flatMap(tensor -> tensor.shape().dims().stream())
                .toList();
        Set<Dim> seenInShapes = Set.copyOf(dimensions);
        List<Symbol> sizes = Stream.concat(
                        dimensions.stream(),
                        Each.only(Value.Size.class, values.stream()).map(Value.Size::dim))
                .flatMap(Dim::symbols)
                .distinct()
                .filter(symbol -> !seenInShapes.contains(Dim.of(symbol)))
                .toList();
        return new News(bindings, tensors, sizes, steps);
    }

    private void probe(Site site, Steps steps) {
        Span span = site.span();
        List<Variable> operands = Each.concat(
                site.news().tensors(),
                Each.map(
                        site.news().sizes(),
                        size -> steps.compute(
                                new Operation.Exact(new Operation.FromSize(Dim.of(size))), Shape.SCALAR, span)));
        List<Printed> items = new ArrayList<>(List.of(new Printed.Probe(sites.size())));
        operands.forEach(_ -> items.add(new Printed.Tensor()));
        steps.add(new Step.Print(List.copyOf(items), operands, steps.place(span)));
        sites.add(site);
    }
}
