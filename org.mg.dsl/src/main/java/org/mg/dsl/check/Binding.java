package org.mg.dsl.check;

import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** A name for a value. */
final class Binding {
    private final Expr.Name name;
    private final Fact.Role role;
    private final Value value;
    private final Span origin;
    private boolean used;

    /** @param origin see {@link Fact.Declaration} */
    Binding(Expr.Name name, Fact.Role role, Value value, Span origin) {
        this.name = name;
        this.role = role;
        this.value = value;
        this.origin = origin;
    }

    Expr.Name name() {
        return name;
    }

    Fact.Role role() {
        return role;
    }

    Value value() {
        return value;
    }

    Span origin() {
        return origin;
    }

    Value use() {
        used = true;
        return value;
    }

    boolean isUnusedLet() {
        return role == Fact.Role.LET && !used && !name.text().startsWith("_");
    }
}
