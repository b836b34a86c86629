package org.mg.dsl.check;

import org.mg.dsl.program.Value;
import org.mg.dsl.syntax.Expr;

/** A name for a value. */
final class Binding {
    enum Role {
        LET,
        PARAMETER,
        DIMENSION,
        COUNTER,
        CARRIED
    }

    private final Expr.Name name;
    private final Role role;
    private final Value value;
    private boolean used;

    Binding(Expr.Name name, Role role, Value value) {
        this.name = name;
        this.role = role;
        this.value = value;
    }

    Expr.Name name() {
        return name;
    }

    Role role() {
        return role;
    }

    Value value() {
        return value;
    }

    Value use() {
        used = true;
        return value;
    }

    boolean isUnusedLet() {
        return role == Role.LET && !used && !name.text().startsWith("_");
    }
}
