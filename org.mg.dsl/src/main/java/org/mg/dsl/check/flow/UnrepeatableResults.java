package org.mg.dsl.check.flow;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.util.FileIdentity;

/** Finds the loops and calls that may not give the same when a gradient runs them again. */
final class UnrepeatableResults {
    private final Reached<String> loads =
            new Reached<>(step -> step instanceof Step.Load load ? Optional.of(load.path()) : Optional.empty());

    /** The results of loops and calls that load a file which the definition saves, with that file. */
    Map<Variable, Path> in(Definition definition) {
        // Only a top level saves, and all paths start from its folder.
        Path folder = definition.span().file().directory();
        Map<String, FileIdentity> known = new HashMap<>();
        Function<String, FileIdentity> file =
                path -> known.computeIfAbsent(path, _ -> FileIdentity.of(folder.resolve(path)));
        Set<FileIdentity> saved = Step.saves(definition.body())
                .flatMap(save -> save.path().plain().stream())
                .map(file)
                .collect(toSet());
        Map<Variable, Path> results = new LinkedHashMap<>();
        Step.walk(saved.isEmpty() ? List.of() : definition.body(), step -> {
            List<Variable> outputs = switch (step) {
                case Step.Call call -> call.results();
                case Step.Loop loop -> Lists.transform(loop.carries(), Step.Carry::last);
                case Step.If choice -> choice.results();
                case Step.Returning def -> def.results();
                case Step.Mapping map -> map.results();
                default -> List.of();
            };
            loads.from(step).stream()
                    .filter(path -> saved.contains(file.apply(path)))
                    .forEach(path -> outputs.forEach(
                            output -> results.put(output, Path.of(path).normalize())));
        });
        return results;
    }
}
