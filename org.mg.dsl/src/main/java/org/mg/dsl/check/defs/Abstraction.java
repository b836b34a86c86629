package org.mg.dsl.check.defs;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/** A generic call's arguments with the caller's symbols replaced by new ones, so that like calls share one body. */
final class Abstraction {
    private final List<Value> arguments;
    private final Map<Dim, Symbol> replacements = new LinkedHashMap<>();
    private final Map<Symbol, Integer> positions = new HashMap<>();
    private final Map<Symbol, Dim> dimensions = new HashMap<>();
    private final StringBuilder key = new StringBuilder();

    /** @param bound the caller's values for the dimensions in the def's typed parameters */
    Abstraction(List<Value> arguments, SequencedMap<Symbol, Dim> bound) {
        this.arguments = arguments;
        for (Value argument : arguments) {
            key.append(
                            switch (argument) {
                                case Value.Num(double value) -> "number " + value;
                                case Value.Size(Dim dim) -> "size " + spell(dim);
                                case Value.Tensor(Variable tensor) ->
                                    tensor.shape().dims().stream()
                                            .map(this::spell)
                                            .toList()
                                            .toString();
                                case Value.Invalid _ -> throw new IllegalArgumentException("an invalid argument");
                            })
                    .append(';');
        }
        bound.forEach((symbol, dim) -> dimensions.put(symbol, abstracted(dim)));
    }

    String key() {
        return key.toString();
    }

    /** The body's symbols. */
    List<Symbol> symbols() {
        return List.copyOf(replacements.values());
    }

    /** What they stand for in the caller. */
    List<Dim> sizes() {
        return List.copyOf(replacements.keySet());
    }

    Map<Symbol, Dim> dimensions() {
        return dimensions;
    }

    List<Value> parameters(Steps steps, Span span) {
        return arguments.stream()
                .map(argument -> switch (argument) {
                    case Value.Size(Dim dim) -> new Value.Size(abstracted(dim));
                    case Value.Tensor(Variable tensor) ->
                        new Value.Tensor(steps.variable(tensor.shape().map(this::abstracted), span));
                    case Value.Num _, Value.Invalid _ -> argument;
                })
                .toList();
    }

    private String spell(Dim dim) {
        return abstracted(dim)
                .format(symbol -> symbol.name() + (symbol.isDimension() ? "#" : "$") + positions.get(symbol));
    }

    private Dim abstracted(Dim dim) {
        Map<Symbol, Dim> twins = new HashMap<>();
        dim.symbols()
                .forEach(symbol -> twins.put(symbol, Dim.of(replacements.computeIfAbsent(Dim.of(symbol), _ -> {
                    Symbol twin = symbol.twin();
                    positions.put(twin, positions.size());
                    return twin;
                }))));
        return dim.substitute(twins);
    }
}
