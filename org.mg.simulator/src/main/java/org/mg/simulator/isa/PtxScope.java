package org.mg.simulator.isa;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.simulator.machine.DecodedInstruction.Label;
import org.mg.simulator.ptx.Statement;
import org.mg.simulator.ptx.Statement.Variable;

/** The names that some statements declare. Each inlining of a function makes its scopes, and so its labels, anew. */
final class PtxScope {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

    private final @Nullable PtxScope outer;
    private final Map<String, Variable> variables = new HashMap<>();
    private final Map<String, Variable> ranges = new HashMap<>();
    private final Map<String, Label> labels = new HashMap<>();
    private final Map<String, List<String>> tables = new HashMap<>();

    PtxScope(@Nullable PtxScope outer, List<? extends Statement> statements) {
        this.outer = outer;
        for (Statement statement : statements) {
            switch (statement) {
                case Variable variable -> (variable.range() > 0 ? ranges : variables).put(variable.name(), variable);
                case Statement.Label label -> labels.put(label.name(), new Label());
                case Statement.BranchTargets table -> tables.put(table.name(), table.labels());
                case Statement.Nested _, Statement.Location _, Statement.Instruction _ -> {}
            }
        }
    }

    Optional<Variable> variable(String name) {
        Variable found = variables.containsKey(name) ? variables.get(name) : numbered(name);
        return found != null || outer == null ? Optional.ofNullable(found) : outer.variable(name);
    }

    private @Nullable Variable numbered(String name) {
        String prefix = DIGIT.trimTrailingFrom(name);
        Variable range = ranges.get(prefix);
        Integer number = Ints.tryParse(name.substring(prefix.length()));
        return range != null && number != null && number < range.range() ? range : null;
    }

    Optional<Label> label(String name) {
        return labels.containsKey(name) || outer == null ? Optional.ofNullable(labels.get(name)) : outer.label(name);
    }

    Optional<List<String>> table(String name) {
        return tables.containsKey(name) || outer == null ? Optional.ofNullable(tables.get(name)) : outer.table(name);
    }
}
