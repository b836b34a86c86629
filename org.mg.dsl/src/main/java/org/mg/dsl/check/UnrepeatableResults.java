package org.mg.dsl.check;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;

/** Finds the loops and calls that may not give the same when a gradient runs them again. */
final class UnrepeatableResults {
    /** For each definition, the paths that it or its callees load when they run. */
    private final Map<Definition, Set<Path>> loads = new HashMap<>();

    /** The results of loops and calls that load a file which the definition saves, with that file. */
    Map<Variable, Path> in(Definition definition) {
        Set<Path> saved = new HashSet<>();
        Step.walk(definition.body(), step -> {
            if (step instanceof Step.Save save) {
                saved.add(Path.of(save.path()).normalize());
            }
        });
        Map<Variable, Path> results = new LinkedHashMap<>();
        Step.walk(saved.isEmpty() ? List.of() : definition.body(), step -> {
            List<Variable> outputs = switch (step) {
                case Step.Call call -> call.results();
                case Step.Loop loop -> Lists.transform(loop.carries(), Step.Carry::last);
                default -> List.of();
            };
            loadedBy(List.of(step)).stream()
                    .filter(saved::contains)
                    .forEach(path -> outputs.forEach(output -> results.put(output, path)));
        });
        return results;
    }

    private Set<Path> loadedBy(List<Step> steps) {
        Set<Path> paths = new TreeSet<>();
        Step.walk(steps, step -> {
            if (step instanceof Step.Load load) {
                paths.add(Path.of(load.path()).normalize());
            } else if (step instanceof Step.Call call) {
                if (!loads.containsKey(call.callee())) {
                    loads.put(call.callee(), loadedBy(call.callee().body()));
                }
                paths.addAll(loads.get(call.callee()));
            }
        });
        return paths;
    }
}
