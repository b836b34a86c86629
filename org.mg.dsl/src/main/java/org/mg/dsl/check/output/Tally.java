package org.mg.dsl.check.output;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** What one program has used so far of the language's limits. It also numbers the variables. */
public final class Tally {
    private static final int MAX_SPECIALISATIONS = 10_000;

    private static final int MAX_NESTED_CALLS = 1000;

    private final OperationBudget operations = new OperationBudget();
    private final Map<Value, Parameter> parameters = new HashMap<>();
    private int nestedCalls;
    private int specialisations;
    private int variables;

    /** Variables in a row mostly have one shape, and share it to save memory. */
    private Shape latestShape = Shape.SCALAR;

    public void countSpecialisation(Span call) {
        if (++specialisations > MAX_SPECIALISATIONS) {
            throw new LimitException(call, "generic defs are specialised more than 10,000 times")
                    .hint("each distinct number makes a specialisation; type such a parameter as tensor[]");
        }
    }

    /** Checks the body of a function that was given a function, and so might call itself for ever. */
    public <T> T nestedCall(Span call, Supplier<T> body) {
        if (nestedCalls >= MAX_NESTED_CALLS) {
            throw new LimitException(new Diagnostic(
                            Problem.RECURSION,
                            call,
                            "this call never ends: functions call each other more than 1,000 deep")
                    .hint("there is no recursion; write a loop"));
        }
        nestedCalls++;
        try {
            return body.get();
        } finally {
            nestedCalls--;
        }
    }

    public void declare(Parameter parameter, Value value) {
        parameters.put(value, parameter);
    }

    /** The {@code param} whose tensor or size this is. */
    public Optional<Parameter> parameter(Value value) {
        return Optional.ofNullable(parameters.get(value));
    }

    void countOperation(Span span) {
        operations.spend(span);
    }

    /** No variable that is made from now on has a lower serial. */
    public int nextSerial() {
        return variables;
    }

    public Variable variable(Shape shape) {
        return variable(shape, Optional.empty());
    }

    public Variable variable(Shape shape, Optional<Column> source) {
        latestShape = latestShape.equals(shape) ? latestShape : shape;
        return new Variable(variables++, latestShape, source);
    }
}
