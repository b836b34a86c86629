package org.mg.tests.programs;

import java.util.List;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;

/** Adds the steps that stand for the one at this span. */
record Emitter(List<Step> steps, Span span) {
    static Variable variable(Shape shape) {
        return new Variable(0, shape);
    }

    void add(Step step) {
        steps.add(step);
    }

    Variable compute(Operation operation, Shape shape, List<Variable> operands) {
        Variable result = variable(shape);
        add(new Step.Compute(result, operation, operands, span));
        return result;
    }

    Variable number(double value) {
        return compute(new Operation.Fill(value), Shape.SCALAR, List.of());
    }

    /** The others stretch to the shape of the first. */
    Variable apply(ScalarFunction function, Variable... operands) {
        return compute(new Operation.Elementwise(function), operands[0].shape(), List.of(operands));
    }
}
