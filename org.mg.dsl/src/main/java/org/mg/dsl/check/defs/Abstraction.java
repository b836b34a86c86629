package org.mg.dsl.check.defs;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A generic call's arguments with the caller's symbols replaced by new ones, so that like calls share one body. */
final class Abstraction {
    private final Steps caller;
    private final List<Value> arguments;
    private final Map<Dim, Symbol> replacements = new LinkedHashMap<>();
    private final Map<Symbol, Integer> positions = new HashMap<>();
    private final Map<Symbol, Dim> dimensions = new HashMap<>();

    /** The sizes of params stay as they are, since the body may name them too. */
    private final Set<Symbol> kept = new LinkedHashSet<>();

    private final List<Object> key;

    /** @param bound the caller's values for the dimensions in the def's typed parameters */
    Abstraction(Steps caller, List<Value> arguments, SequencedMap<Symbol, Dim> bound) {
        this.caller = caller;
        this.arguments = arguments;
        this.key = Each.map(arguments, this::key);
        bound.forEach((symbol, dim) -> dimensions.put(symbol, abstracted(dim)));
    }

    /** Equal for like calls. */
    List<Object> key() {
        return key;
    }

    private Object key(Value argument) {
        return switch (argument) {
            case Value.Size(Dim dim) -> key(dim);
            case Value.Tensor(Variable tensor) -> Each.map(tensor.shape().dims(), this::key);
            case Value.Labels(Variable codes, Column column) -> List.of(column, key(new Value.Tensor(codes)));
            case Value.Fields(var fields) ->
                Each.map(List.copyOf(fields.entrySet()), field -> Map.entry(field.getKey(), key(field.getValue())));
            case Value.Num _, Value.Text _, Value.Function _ -> argument;
            case Value.Invalid _ -> throw new IllegalArgumentException("an invalid argument");
        };
    }

    private Object key(Dim dim) {
        String text = abstracted(dim)
                .format(symbol -> symbol.name() + (symbol.isDimension() ? "#" : "$") + positions.get(symbol));
        return List.of(text, dim.symbols().filter(kept::contains).toList());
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

    List<Value> parameters(Steps body, Span span) {
        kept.forEach(symbol -> body.read(new Value.Size(Dim.of(symbol))));
        return Each.map(
                arguments,
                argument -> argument instanceof Value.Size(Dim dim)
                        ? new Value.Size(abstracted(dim))
                        : argument.mapTensors(
                                tensor -> body.variable(tensor.shape().map(this::abstracted), span)));
    }

    private Dim abstracted(Dim dim) {
        Map<Symbol, Dim> twins = new HashMap<>();
        for (Symbol symbol : dim.symbols().toList()) {
            if (caller.isParameter(symbol)) {
                kept.add(symbol);
            } else {
                twins.put(symbol, Dim.of(replacements.computeIfAbsent(Dim.of(symbol), _ -> {
                    Symbol twin = symbol.twin();
                    positions.put(twin, positions.size());
                    return twin;
                })));
            }
        }
        return dim.substitute(twins);
    }
}
