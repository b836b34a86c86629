package org.mg.dsl.check.defs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.check.builtins.Arguments;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Solution;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Binds a def's dimensions to those of a call's arguments, and checks that each argument fits its parameter. */
final class ArgumentFit {
    /** A tensor in the argument at an index, with the shape that its parameter declares. */
    private record Leaf(int index, String name, Operand argument, Shape parameter) {}

    private final Steps steps;
    private final DeclaredDef def;
    private final List<Operand> arguments;
    private final List<Leaf> leaves = new ArrayList<>();
    private final SequencedMap<Symbol, Dim> bindings = new LinkedHashMap<>();
    private final Map<Symbol, Integer> boundBy = new HashMap<>();

    ArgumentFit(Steps steps, DeclaredDef def, List<Operand> arguments) {
        this.steps = steps;
        this.def = def;
        this.arguments = arguments;
        for (int i = 0; i < arguments.size(); i++) {
            int index = i;
            def.parameterType(i).ifPresent(type -> {
                Iterator<String> names = type.example()
                        .paths(def.syntax().parameters().get(index).name().text())
                        .iterator();
                Iterator<Variable> examples = type.example().tensors().iterator();
                type.match(arguments.get(index), (argument, parameter) -> {
                    bind(new Leaf(index, names.next(), argument, parameter));
                    return examples.next();
                });
            });
        }
        def.solutions().forEach(this::solve);
    }

    SequencedMap<Symbol, Dim> bindings() {
        return bindings;
    }

    /** The arguments, in the shapes of their parameters where those have types. */
    List<Value> fitted() {
        Iterator<Leaf> next = leaves.iterator();
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> def.parameterType(i)
                        .map(type -> type.match(arguments.get(i), (_, _) -> fit(next.next())))
                        .orElse(arguments.get(i).value()))
                .toList();
    }

    private void bind(Leaf leaf) {
        Operand argument = leaf.argument;
        if (argument.shape().rank() != leaf.parameter.rank()) {
            throw argument.value() instanceof Value.Tensor
                    ? misfit(leaf, "")
                    : Arguments.scalarForMatrix(def.name().text(), argument);
        }
        for (int axis = 0; axis < leaf.parameter.rank(); axis++) {
            Dim actual = argument.shape().dim(axis);
            leaf.parameter
                    .dim(axis)
                    .symbols()
                    .filter(steps::isParameter)
                    .forEach(symbol -> bindings.put(symbol, Dim.of(symbol)));
            leaf.parameter.dim(axis).asSymbol().ifPresent(symbol -> {
                Dim earlier = bindings.get(symbol);
                if (earlier == null || (earlier.isUnknown() && !actual.isUnknown())) {
                    // A generic def is specialised for the sizes that it is given, but what it calls `?` stays unknown.
                    boolean hides = symbol.isUnknown() && def.syntax().isGeneric() && !actual.isUnknown();
                    bindings.put(symbol, hides ? steps.rename(actual, symbol.twin(), argument.span()) : actual);
                    boundBy.put(symbol, leaves.size());
                }
            });
        }
        leaves.add(leaf);
    }

    private void solve(Solution solution) {
        Leaf leaf = leaves.get(solution.tensor());
        Span span = leaf.argument.span();
        Sizes sizes = new Sizes(steps, span);
        Dim actual = leaf.argument.shape().dim(solution.axis());
        Dim multiple = sizes.apply(SizeOperator.SUB, actual, sizes.instantiate(solution.rest(), bindings));
        Dim factor = Dim.of(solution.factor());
        Dim value = sizes.apply(SizeOperator.FLOORDIV, multiple, factor);
        String reason = "no whole " + solution.symbol() + " from 0 up makes " + leaf.parameter.dim(solution.axis())
                + " equal to ";
        Supplier<Failure> failure = () -> Failure.of(wrongShape(leaf), reason, actual);
        if (!steps.require(Condition.equal(value.times(factor), multiple), span, failure)
                || !steps.require(Condition.atMost(Dim.ZERO, value), span, failure)
                || !steps.require(Condition.atMost(value, Dim.of(Dim.MAX)), span, failure)) {
            throw misfit(leaf, ": " + reason + actual);
        }
        bindings.put(solution.symbol(), value);
        boundBy.put(solution.symbol(), solution.tensor());
    }

    private String wrongShape(Leaf leaf) {
        return "mg.call: argument '" + leaf.name + "' of " + def.name().text() + " has the wrong shape at runtime";
    }

    private Variable fit(Leaf leaf) {
        Operand argument = leaf.argument;
        Shape expected = leaf.parameter.map(dim -> new Sizes(steps, argument.span()).instantiate(dim, bindings));
        Supplier<Failure> failure =
                () -> Failure.of(wrongShape(leaf), "shape ", argument.shape(), " where ", expected, " is needed");
        for (int axis = 0; axis < expected.rank(); axis++) {
            Dim actual = argument.shape().dim(axis);
            if (steps.agree(actual, expected.dim(axis), argument.span(), failure)
                    .isEmpty()) {
                throw conflict(leaf, leaf.parameter.dim(axis), expected.dim(axis), actual);
            }
        }
        return steps.respell(argument, expected);
    }

    private Rejection conflict(Leaf leaf, Dim written, Dim expected, Dim actual) {
        List<Leaf> sources = written.symbols()
                .filter(boundBy::containsKey)
                .map(boundBy::get)
                .distinct()
                .sorted()
                .map(leaves::get)
                .toList();
        if (sources.isEmpty()) {
            return misfit(leaf, "").tracing(written, actual);
        }
        String from = sources.stream()
                .map(Leaf::name)
                .collect(joining(" and ", sources.size() > 1 ? "arguments " : "argument ", ""));
        String reason = ": " + written + " is " + expected + " from " + from + ", but " + actual + " from argument "
                + leaf.name;
        return misfit(leaf, reason)
                .showing(sources.stream()
                        .filter(source -> !source.equals(leaf))
                        .map(Leaf::argument)
                        .toArray(Operand[]::new));
    }

    private Rejection misfit(Leaf leaf, String reason) {
        String message =
                "argument shape " + leaf.argument.shape() + " does not fit parameter " + leaf.parameter + reason;
        Rejection error = new Rejection(Problem.ARGUMENT_SHAPE, leaf.argument.span(), message).showing(leaf.argument);
        return def.isInPrelude()
                ? error
                : error.label(def.parameterType(leaf.index).orElseThrow().span(), "parameter '" + leaf.name + "'");
    }
}
