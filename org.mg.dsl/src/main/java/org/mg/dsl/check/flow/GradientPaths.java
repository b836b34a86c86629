package org.mg.dsl.check.flow;

import com.google.common.base.Suppliers;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/** Follows what a gradient would flow through, to refuse one that would be partial and to warn of one that is 0. */
public final class GradientPaths {
    /** For each result of a definition, the positions of the parameters that it depends on. */
    private final Map<Definition, List<List<Integer>>> summaries = new HashMap<>();

    private final UnrepeatableResults unrepeatable = new UnrepeatableResults();

    /**
     * What each variable depends on differentiably.
     *
     * @param incomplete the carried values whose next value has an error, and so could depend on anything
     * @param unrepeatable the results that a gradient cannot go through, with the file that is the reason
     */
    private record Graph(
            Map<Variable, List<Variable>> sources,
            Set<Variable> incomplete,
            Map<Variable, Path> unrepeatable,
            Seams seams) {
        /** Everything behind {@code from}, apart from what is behind a variable that {@code stop} accepts. */
        Set<Variable> behind(Variable from, Predicate<Variable> stop) {
            return Reach.from(
                    List.of(from), next -> stop.test(next) ? List.of() : sources.getOrDefault(next, List.of()));
        }
    }

    public void check(Definition definition, Seams seams, Reporter reporter) {
        check(
                definition.body(),
                List.of(),
                Optional.empty(),
                Suppliers.memoize(() -> graph(definition, seams)),
                reporter);
    }

    /** @param call that of the def whose body the block is part of, if that was checked in place */
    private void check(
            List<Step> block,
            List<Step.Loop> enclosing,
            Optional<Span> call,
            Supplier<Graph> graph,
            Reporter reporter) {
        for (Step step : block) {
            if (step instanceof Step.Compute) {
                continue;
            }
            if (step instanceof Step.Grad grad) {
                Optional<Span> site = call.or(grad.span()::outermostCall);
                complaints(grad, enclosing, graph.get())
                        .map(found -> found.seenFrom(site))
                        .forEach(reporter::report);
            }
            for (List<Step> inner : step.blocks()) {
                List<Step.Loop> loops =
                        step instanceof Step.Loop loop ? Each.concat(enclosing, List.of(loop)) : enclosing;
                check(inner, loops, call.or(step.span()::outermostCall), graph, reporter);
            }
        }
    }

    /** Some fields of a record may well go unused, so a gradient counts as zero only if all of them do. */
    private static Stream<Diagnostic> complaints(Step.Grad grad, List<Step.Loop> enclosing, Graph graph) {
        return Multimaps.index(grad.derivatives(), Step.Derivative::name).asMap().values().stream()
                .flatMap(fields -> {
                    List<Diagnostic> found = fields.stream()
                            .flatMap(field -> complaint(grad, field, enclosing, graph).stream())
                            .toList();
                    return Stream.concat(
                                    found.stream().filter(Diagnostic::isError),
                                    found.size() == fields.size() ? found.stream() : Stream.empty())
                            .limit(1);
                });
    }

    private static Optional<Diagnostic> complaint(
            Step.Grad grad, Step.Derivative derivative, List<Step.Loop> enclosing, Graph graph) {
        Variable binding = graph.seams.original(derivative.binding());
        String name = derivative.name().text();
        // The loops that began after the binding was made carry values that may depend on it. In the others,
        // each iteration starts afresh.
        List<Step.Carry> risky = new ArrayList<>();
        Set<Variable> fresh = new HashSet<>();
        for (Step.Loop loop : enclosing) {
            if (loop.carries().stream().allMatch(carry -> graph.seams.isAfter(carry.current(), binding))) {
                risky.addAll(loop.carries());
            } else {
                loop.carries().forEach(carry -> fresh.add(carry.current()));
            }
        }
        Predicate<Variable> stop = variable -> !graph.seams.isAfter(variable, binding) || fresh.contains(variable);
        Set<Variable> behind = graph.behind(grad.output(), stop);
        if (!behind.contains(binding)) {
            return !Collections.disjoint(behind, graph.incomplete)
                    ? Optional.empty()
                    : Optional.of(zeroGradient(grad, derivative, enclosing, graph));
        }
        for (Map.Entry<Variable, Path> result : graph.unrepeatable.entrySet()) {
            Variable variable = result.getKey();
            if (!variable.equals(binding)
                    && behind.contains(variable)
                    && graph.behind(variable, stop).contains(binding)) {
                return Optional.of(new Diagnostic(
                                Problem.GRADIENT,
                                grad.span(),
                                "grad: cannot go through a loop or a def that loads '" + result.getValue()
                                        + "', which the program also saves")
                        .hint("grad runs that code again; load the file outside it"));
            }
        }
        return risky.stream()
                .filter(carry -> behind.contains(carry.current())
                        && graph.behind(carry.current(), stop).contains(binding))
                .findFirst()
                .map(carry -> new Diagnostic(
                                Problem.GRADIENT,
                                grad.span(),
                                "grad: '" + carry.name() + "' depends on '" + name + "' through an earlier iteration")
                        .hint("take the gradient after the loop, or cut the path with stop_gradient(" + carry.name()
                                + ")"));
    }

    private static Diagnostic zeroGradient(
            Step.Grad grad, Step.Derivative derivative, List<Step.Loop> enclosing, Graph graph) {
        String name = derivative.name().text();
        Diagnostic warning = new Diagnostic(
                Problem.ZERO_GRADIENT,
                derivative.name(),
                "grad: the result does not depend on '" + name + "', so its gradient is zero");
        boolean isStale = enclosing.stream()
                .flatMap(loop -> loop.carries().stream())
                .anyMatch(carry -> carry.current().equals(derivative.binding())
                        && graph.behind(grad.output(), _ -> false).contains(graph.seams.original(carry.initial())));
        return isStale
                ? warning.hint("the result comes from the '" + name + "' before the loop; compute it inside the loop")
                : warning;
    }

    private Graph graph(Definition definition, Seams seams) {
        Map<Variable, List<Variable>> sources = new HashMap<>();
        Set<Variable> incomplete = new HashSet<>();
        Step.walk(definition.body(), step -> {
            switch (step) {
                case Step.Compute(var result, var operation, var operands, var _) ->
                    sources.put(
                            result,
                            IntStream.range(0, operands.size())
                                    .filter(operation::passesGradientTo)
                                    .mapToObj(operands::get)
                                    .toList());
                case Step.Apply(var algorithm, var operands, var results, var _) -> {
                    for (int i = 0; i < results.size(); i++) {
                        sources.put(results.get(i), Each.select(operands, algorithm.sourcesOf(i)));
                    }
                }
                case Step.Call call -> {
                    List<List<Integer>> summary = summary(call.callee());
                    for (int i = 0; i < call.results().size(); i++) {
                        sources.put(call.results().get(i), Each.select(call.arguments(), summary.get(i)));
                    }
                }
                case Step.Loop loop -> {
                    List<Step.Jump> jumps = Jumps.outOf(loop.body());
                    for (int i = 0; i < loop.carries().size(); i++) {
                        Step.Carry carry = loop.carries().get(i);
                        List<Variable> again = Each.concat(
                                List.of(carry.initial(), carry.next()), handedOn(jumps, Step.Jump.Kind.CONTINUE, i));
                        sources.put(carry.current(), again);
                        sources.put(carry.last(), Each.concat(again, handedOn(jumps, Step.Jump.Kind.BREAK, i)));
                        if (carry.next().equals(carry.current())) {
                            incomplete.add(carry.current());
                        }
                    }
                }
                case Step.If choice ->
                    List.of(choice.then(), choice.otherwise())
                            .forEach(block -> join(choice.results(), block.yields(), sources));
                case Step.Returning def ->
                    Jumps.outOf(def.body()).forEach(jump -> join(def.results(), jump.values(), sources));
                case Step.Mapping map -> {
                    join(map.rows(), map.inputs(), sources);
                    join(map.results(), map.body().yields(), sources);
                }
                case Step.Grad grad ->
                    grad.derivatives().forEach(derivative -> sources.put(derivative.result(), List.of(grad.output())));
                default -> {}
            }
        });
        return new Graph(sources, incomplete, unrepeatable.in(definition), seams);
    }

    private static List<Variable> handedOn(List<Step.Jump> jumps, Step.Jump.Kind kind, int position) {
        return jumps.stream()
                .filter(jump -> jump.kind() == kind)
                .map(jump -> jump.values().get(position))
                .toList();
    }

    private static void join(List<Variable> results, List<Variable> values, Map<Variable, List<Variable>> sources) {
        Streams.forEachPair(
                results.stream(),
                values.stream(),
                (result, value) -> sources.merge(result, List.of(value), Each::concat));
    }

    private List<List<Integer>> summary(Definition callee) {
        List<List<Integer>> summary = summaries.get(callee);
        if (summary == null) {
            Graph graph = graph(callee, Seams.NONE);
            summary = callee.results().stream()
                    .map(result -> graph.behind(result, _ -> false))
                    .map(behind ->
                            Each.positions(callee.parameters(), parameter -> behind.contains(parameter.variable())))
                    .toList();
            summaries.put(callee, summary);
        }
        return summary;
    }
}
