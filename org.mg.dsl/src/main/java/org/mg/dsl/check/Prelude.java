package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.dsl.check.builtins.Topic;
import org.mg.dsl.check.scope.Namespace;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.SourceFile;

/**
 * The built-in functions that are written in the language. A file of them is parsed and checked when a program first
 * names one of its defs, so that others start no slower. Safe for several threads.
 */
final class Prelude implements Namespace.Lookup<List<UserFunction>> {
    private final Map<Topic, Supplier<Map<String, List<UserFunction>>>> files = new EnumMap<>(Topic.class);
    private final Map<String, Topic> topics = new HashMap<>();

    /** @param check gives a file's defs. It looks up those of other files here, so they must form no cycle. */
    Prelude(Function<SourceFile, Map<String, List<UserFunction>>> check) {
        for (Topic topic : Topic.values()) {
            files.put(
                    topic, Suppliers.memoize(() -> topic.inPrelude().map(check).orElse(Map.of())));
            topic.inPrelude().stream().flatMap(StandardLibrary::functionsIn).forEach(name -> topics.put(name, topic));
        }
    }

    Map<String, List<UserFunction>> of(Topic topic) {
        return requireNonNull(files.get(topic)).get();
    }

    @Override
    public Optional<List<UserFunction>> find(String name) {
        return Optional.ofNullable(topics.get(name)).map(topic -> of(topic).get(name));
    }
}
