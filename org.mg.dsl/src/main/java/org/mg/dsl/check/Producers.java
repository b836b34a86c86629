package org.mg.dsl.check;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;

/** Finds the step that defines a variable of one definition. */
final class Producers {
    private final Map<Variable, Step> steps = new HashMap<>();

    Producers(Definition definition) {
        Step.walk(definition.body(), step -> {
            if (step instanceof Step.Compute compute) {
                steps.put(compute.result(), step);
            } else if (step instanceof Step.Call call) {
                call.results().forEach(result -> steps.put(result, step));
            }
        });
    }

    /** A computation or a call. Parameters and carried values have neither. */
    Optional<Step> of(Variable variable) {
        return Optional.ofNullable(steps.get(variable));
    }
}
