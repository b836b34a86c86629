package org.mg.dsl.check.defs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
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
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;

/** Binds a def's dimensions to those of a call's arguments, and checks that each argument fits its parameter. */
final class ArgumentFit {
    private final Steps steps;
    private final DeclaredDef def;
    private final List<Operand> arguments;
    private final SequencedMap<Symbol, Dim> bindings = new LinkedHashMap<>();
    private final Map<Symbol, Integer> boundBy = new HashMap<>();

    ArgumentFit(Steps steps, DeclaredDef def, List<Operand> arguments) {
        this.steps = steps;
        this.def = def;
        this.arguments = arguments;
        for (int i = 0; i < arguments.size(); i++) {
            int index = i;
            def.parameterShape(i).ifPresent(parameter -> bind(index, parameter));
        }
    }

    SequencedMap<Symbol, Dim> bindings() {
        return bindings;
    }

    /** The arguments, in the shapes of their parameters where those have types. */
    List<Value> fitted() {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> def.parameterShape(i)
                        .<Value>map(parameter -> new Value.Tensor(fit(i, parameter)))
                        .orElse(arguments.get(i).value()))
                .toList();
    }

    private void bind(int index, Shape parameter) {
        Operand argument = arguments.get(index);
        if (!(argument.value() instanceof Value.Tensor) && parameter.rank() > 0) {
            throw Arguments.scalarForMatrix(def.name().text(), argument);
        }
        if (argument.shape().rank() != parameter.rank()) {
            throw misfit(index, parameter, "");
        }
        for (int axis = 0; axis < parameter.rank(); axis++) {
            Dim actual = argument.shape().dim(axis);
            parameter.dim(axis).asSymbol().ifPresent(symbol -> {
                Dim earlier = bindings.get(symbol);
                if (earlier == null || (earlier.isUnknown() && !actual.isUnknown())) {
                    // A generic def is specialised for the sizes that it is given, but what it calls `?` stays unknown.
                    boolean hides = symbol.isUnknown() && def.syntax().isGeneric() && !actual.isUnknown();
                    bindings.put(symbol, hides ? steps.rename(actual, symbol.twin(), argument.span()) : actual);
                    boundBy.put(symbol, index);
                }
            });
        }
    }

    private Variable fit(int index, Shape parameter) {
        Operand argument = arguments.get(index);
        Shape expected = parameter.map(dim -> new Sizes(steps, argument.span()).instantiate(dim, bindings));
        Supplier<Failure> failure = () -> Failure.of(
                "mg.call: argument '" + name(index) + "' of " + def.name().text() + " has the wrong shape at runtime",
                "shape ",
                argument.shape(),
                " where ",
                expected,
                " is needed");
        for (int axis = 0; axis < parameter.rank(); axis++) {
            Dim actual = argument.shape().dim(axis);
            if (steps.agree(actual, expected.dim(axis), argument.span(), failure)
                    .isEmpty()) {
                throw conflict(index, parameter, parameter.dim(axis), expected.dim(axis), actual);
            }
        }
        return steps.respell(argument, expected);
    }

    private Rejection conflict(int index, Shape parameter, Dim written, Dim expected, Dim actual) {
        if (written.isStatic()) {
            return misfit(index, parameter, "").tracing(actual);
        }
        List<Integer> sources = written.symbols()
                .map(symbol -> requireNonNull(boundBy.get(symbol)))
                .distinct()
                .sorted()
                .toList();
        String from = sources.stream()
                .map(this::name)
                .collect(joining(" and ", sources.size() > 1 ? "arguments " : "argument ", ""));
        String reason = ": " + written + " is " + expected + " from " + from + ", but " + actual + " from argument "
                + name(index);
        return misfit(index, parameter, reason)
                .showing(sources.stream()
                        .filter(source -> source != index)
                        .map(arguments::get)
                        .toArray(Operand[]::new));
    }

    private Rejection misfit(int index, Shape parameter, String reason) {
        Operand argument = arguments.get(index);
        String message = "argument shape " + argument.shape() + " does not fit parameter " + parameter + reason;
        Rejection error = new Rejection(Problem.ARGUMENT_SHAPE, argument.span(), message).showing(argument);
        return def.isInPrelude()
                ? error
                : error.label(
                        def.syntax()
                                .parameters()
                                .get(index)
                                .type()
                                .orElseThrow()
                                .span(),
                        "parameter '" + name(index) + "'");
    }

    private String name(int index) {
        return def.syntax().parameters().get(index).name().text();
    }
}
