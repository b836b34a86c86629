package org.mg.interpreter;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;
import org.mg.runtime.Array;
import org.mg.runtime.Host;
import org.mg.runtime.RunFailure;

/**
 * Runs a few more steps on the state of a stopped program, which stays as it is. It reads the values that the program
 * has kept, and works out any others from the steps that have run. A {@code grad} needs those from its binding on again.
 */
public final class Resumption {
    /** The values that the stopped program has. */
    public interface State {
        boolean has(Variable variable);

        Array tensor(Variable variable);

        Optional<Long> size(Symbol symbol);

        /** Comes before a gradient by an older binding takes this variable, whose origin is not known, for a constant. */
        void requireConstant(Variable variable, Set<Variable> bindings);
    }

    /** The variables and the sizes once the steps have run. */
    public record Outcome(Function<Variable, Array> tensors, ToLongFunction<Dim> sizes) {}

    private final List<Step> steps;
    private final Map<Object, Step> origins = new HashMap<>();
    private final Set<Variable> bindings = new HashSet<>();
    private final Set<Variable> asked;

    /** The history is the steps that have run in the blocks that the program is in. */
    public Resumption(List<Step> history, List<Step> steps) {
        this.steps = steps;
        steps.forEach(this::noteBindings);
        this.asked = Set.copyOf(bindings);
        for (Step step : history.reversed()) {
            if (!(step instanceof Step.Load)) {
                Each.<Object>concat(List.copyOf(step.variables()), List.copyOf(step.symbols()))
                        .forEach(made -> origins.put(made, step));
            }
            if (!(step instanceof Step.Compute) && Each.any(step.variables(), this::followsABinding)) {
                noteBindings(step);
            }
        }
    }

    private void noteBindings(Step outermost) {
        Step.walk(List.of(outermost), step -> {
            if (step instanceof Step.Grad grad) {
                grad.derivatives().forEach(derivative -> bindings.add(derivative.binding()));
            }
        });
    }

    private boolean followsABinding(Variable variable) {
        return bindings.stream().anyMatch(binding -> binding.serial() < variable.serial());
    }

    public Outcome run(State state, ElementType precision, Host host) {
        Interpreter interpreter = new Interpreter(host, false);
        // A binding gets its value only when it is first read, which may be inside a block.
        interpreter.watches = bindings.isEmpty() ? 0 : 1;
        Activation activation = new Activation(interpreter, bindings);
        activation.onMissing = missing -> Rounding.to(precision, () -> supply(missing, state, activation));
        Rounding.to(precision, () -> activation.steps(steps));
        return new Outcome(variable -> activation.tensor(variable).array(), activation::size);
    }

    private Object supply(Object missing, State state, Activation activation) {
        Step origin = origins.get(missing);
        if (missing instanceof Symbol symbol && state.size(symbol).isPresent()) {
            activation.bind(symbol, state.size(symbol).orElseThrow());
        } else if (missing instanceof Variable variable
                && (origin == null || !followsABinding(variable))
                && state.has(variable)) {
            if (origin == null) {
                state.requireConstant(variable, asked);
            }
            activation.bind(variable, Node.constant(state.tensor(variable)));
        } else if (origin != null) {
            activation.steps(List.of(origin));
        } else {
            throw new RunFailure("this needs a value that the program does not have here");
        }
        return missing;
    }
}
