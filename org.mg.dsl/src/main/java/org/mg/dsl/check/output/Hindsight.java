package org.mg.dsl.check.output;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;

/** What a {@link LateCheck} can find out about its def or top level. */
public final class Hindsight {
    private final Supplier<Map<Variable, Step>> producers;
    private final Map<Symbol, Dim> sizesInFiles = new HashMap<>();

    public Hindsight(Definition definition) {
        this.producers = Suppliers.memoize(() -> index(definition));
    }

    private static Map<Variable, Step> index(Definition definition) {
        Map<Variable, Step> steps = new HashMap<>();
        Step.walk(definition.body(), step -> {
            if (step instanceof Step.Compute compute) {
                steps.put(compute.result(), step);
            } else if (step instanceof Step.Call call) {
                call.results().forEach(result -> steps.put(result, step));
            }
        });
        return steps;
    }

    /** The computation or the call that defines the variable. Parameters and carried values have neither. */
    public Optional<Step> producer(Variable variable) {
        return Optional.ofNullable(producers.get().get(variable));
    }

    /** What the named dimensions of the typed loads so far are, in the files as they are now. */
    public Map<Symbol, Dim> sizesInFiles() {
        return sizesInFiles;
    }
}
