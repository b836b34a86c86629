package org.mg.codegen.mlir.syntax;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.util.Each;

/** A result of an operation, or an argument of a region. Equal only to itself. */
public final class Value {
    private final Type type;
    private final String name;
    private final Optional<String> location;

    public Value(Type type) {
        this(type, "", Optional.empty());
    }

    Value(Type type, String name, Optional<String> location) {
        this.type = type;
        this.name = name;
        this.location = location;
    }

    public static List<Type> types(List<Value> values) {
        return Each.map(values, Value::type);
    }

    public Type type() {
        return type;
    }

    /** As it was written, with its {@code %}. The printer makes up names of its own. */
    public String name() {
        return name;
    }

    Optional<String> location() {
        return location;
    }
}
