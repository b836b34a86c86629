package org.mg.dsl.check.flow;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;

/** Collects something from all the steps that one step runs, through its loops and calls. */
final class Reached<T> {
    private final Function<Step, Optional<T>> pick;
    private final Map<Definition, Set<T>> ofCallees = new HashMap<>();

    Reached(Function<Step, Optional<T>> pick) {
        this.pick = pick;
    }

    Set<T> from(Step step) {
        return from(List.of(step));
    }

    private Set<T> from(List<Step> steps) {
        Set<T> found = new LinkedHashSet<>();
        Step.walk(steps, step -> {
            pick.apply(step).ifPresent(found::add);
            if (step instanceof Step.Call call) {
                if (!ofCallees.containsKey(call.callee())) {
                    ofCallees.put(call.callee(), from(call.callee().body()));
                }
                found.addAll(ofCallees.get(call.callee()));
            }
        });
        return found;
    }
}
