package org.mg.dsl.check.output;

import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.TensorType;
import org.mg.dsl.source.Span;

/** What one program has used so far of the language's limits. It also numbers the variables. */
public final class Tally {
    private static final int MAX_SPECIALISATIONS = 10_000;

    private final ElementType element = ElementType.F64;
    private final OperationBudget operations = new OperationBudget();
    private int specialisations;
    private int variables;

    public void countSpecialisation(Span call) {
        if (++specialisations > MAX_SPECIALISATIONS) {
            throw new LimitException(call, "generic defs are specialised more than 10,000 times")
                    .hint("each distinct number makes a specialisation; type such a parameter as tensor[]");
        }
    }

    void countOperation(Span span) {
        operations.spend(span);
    }

    /** No variable that is made from now on has a lower serial. */
    public int nextSerial() {
        return variables;
    }

    public Variable variable(Shape shape) {
        return new Variable(variables++, new TensorType(element, shape));
    }

    /** Of all the program's tensors. */
    public ElementType element() {
        return element;
    }
}
