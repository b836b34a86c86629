package org.mg.codegen.mlir.syntax;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.util.Each;

/** A result of an operation, or an argument of a region. Equal only to itself. */
public final class MlirValue {
    private final MlirType type;
    private final String name;
    private final Optional<String> location;

    public MlirValue(MlirType type) {
        this(type, "", Optional.empty());
    }

    MlirValue(MlirType type, String name, Optional<String> location) {
        this.type = type;
        this.name = name;
        this.location = location;
    }

    public static List<MlirType> types(List<MlirValue> values) {
        return Each.map(values, MlirValue::type);
    }

    public MlirType type() {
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
