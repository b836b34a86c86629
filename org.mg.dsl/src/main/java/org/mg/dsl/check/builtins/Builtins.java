package org.mg.dsl.check.builtins;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in functions, apart from those that the prelude defines in the language itself. */
public final class Builtins {
    private static final Map<String, Builtin> BY_NAME = Stream.of(Topic.values())
            .flatMap(topic -> topic.inJava().stream())
            .collect(Collectors.toUnmodifiableMap(builtin -> builtin.doc().name(), builtin -> builtin));

    public static final Map<String, Double> NUMBERS = ImmutableMap.of(
            "nan", Double.NaN, "inf", Double.POSITIVE_INFINITY, "pi", Math.PI, "false", 0.0, "true", 1.0);

    private Builtins() {}

    /** Whether it is nan, inf or pi. */
    public static boolean isConstant(String name) {
        return NUMBERS.containsKey(name) && !name.equals("true") && !name.equals("false");
    }

    public static Optional<Builtin> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }
}
