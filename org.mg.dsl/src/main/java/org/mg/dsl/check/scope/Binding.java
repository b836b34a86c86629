package org.mg.dsl.check.scope;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;

/** A name for a value. */
public final class Binding {
    private final Expr.Name name;
    private final Fact.Role role;
    private final Value value;
    private final Span origin;
    private boolean used;

    /** @param origin see {@link Fact.Declaration} */
    public Binding(Expr.Name name, Fact.Role role, Value value, Span origin) {
        this.name = name;
        this.role = role;
        this.value = value;
        this.origin = origin;
    }

    public Expr.Name name() {
        return name;
    }

    public Fact.Role role() {
        return role;
    }

    public Value value() {
        return value;
    }

    public Span origin() {
        return origin;
    }

    public Value use() {
        used = true;
        return value;
    }

    public Binding with(Value other) {
        return new Binding(name, role, other, origin);
    }

    /** The name with a value that a loop or a branch has given it. */
    Binding carrying(Value other) {
        return new Binding(name, role == Fact.Role.PARAM ? Fact.Role.LET : role, other, origin);
    }

    /** Whether code that reads the name is checked alike with either binding. Of a let's tensors, it sees only the shapes. */
    public boolean looksLike(Binding other) {
        return (role == Fact.Role.PARAM ? value.equals(other.value) : looksLike(value, other.value))
                && role == other.role
                && name.span().equals(other.name.span())
                && origin.equals(other.origin);
    }

    private static boolean looksLike(Value a, Value b) {
        return switch (a) {
            case Value.Tensor(Variable mine)
            when b instanceof Value.Tensor(Variable theirs) ->
                mine.shape().equals(theirs.shape()) && mine.source().equals(theirs.source());
            case Value.Labels mine
            when b instanceof Value.Labels theirs ->
                mine.column().equals(theirs.column())
                        && looksLike(new Value.Tensor(mine.codes()), new Value.Tensor(theirs.codes()));
            case Value.Fields(var mine)
            when b instanceof Value.Fields(var theirs) ->
                Iterables.elementsEqual(mine.keySet(), theirs.keySet())
                        && Streams.zip(mine.values().stream(), theirs.values().stream(), Binding::looksLike)
                                .allMatch(same -> same);
            default -> a.equals(b);
        };
    }

    public boolean isUsed() {
        return used;
    }

    public boolean isUnusedLet() {
        return role == Fact.Role.LET && !used && !name.text().startsWith("_");
    }

    public Diagnostic unusedWarning() {
        return new Diagnostic(Problem.UNUSED_NAME, name.span(), "'" + name.text() + "' is never used")
                .hint("a name that starts with '_' may go unused");
    }
}
