package org.mg.dsl.check.flow;

import java.util.Map;
import java.util.function.ToLongFunction;
import org.mg.dsl.program.Variable;

/**
 * How the variables of a definition fit together if its parts were checked separately. Each part has stand-ins for the
 * variables that it reads from earlier ones.
 *
 * @param originals for each stand-in, the variable that it stands for
 * @param order rises in the order in which the program defines its variables
 */
public record Seams(Map<Variable, Variable> originals, ToLongFunction<Variable> order) {
    public static final Seams NONE = new Seams(Map.of(), Variable::serial);

    Variable original(Variable variable) {
        return originals.getOrDefault(variable, variable);
    }

    boolean isAfter(Variable variable, Variable other) {
        return order.applyAsLong(variable) > order.applyAsLong(other);
    }
}
