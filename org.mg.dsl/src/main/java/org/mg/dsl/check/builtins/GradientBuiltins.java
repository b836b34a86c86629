package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;

/** {@code grad} and {@code stop_gradient}. {@code GradientPaths} has the rules that need the whole definition. */
final class GradientBuiltins {
    static final List<Builtin> ALL = List.of(
            Builtin.withResults(
                    "grad(y, name, more...)",
                    "The derivative of the one-element `y` with respect to each named tensor, in that tensor's shape.",
                    GradientBuiltins::grad),
            Builtin.withValue("stop_gradient(a)", "`a`, as a constant to `grad`.", GradientBuiltins::stopGradient));

    private GradientBuiltins() {}

    private static Value stopGradient(Arguments call) {
        Value value = call.operand(0).value();
        return value instanceof Value.Tensor(Variable tensor)
                ? new Value.Tensor(call.compute(new Operation.StopGradient(), tensor.shape(), tensor))
                : value;
    }

    private static List<Value> grad(Arguments call) {
        Variable output = oneElement(call);
        List<Step.Derivative> derivatives = new ArrayList<>();
        for (int i = 1; i < call.count(); i++) {
            Operand operand = call.operand(i);
            if (!(call.written(i).withoutParentheses() instanceof Expr.Name name)) {
                throw new Rejection(
                                Problem.GRADIENT, operand.span(), "grad: expected the name of a let or of a parameter")
                        .hint("bind this with let, and compute the result from that name");
            }
            if (!(operand.value() instanceof Value.Tensor(Variable binding))) {
                throw operand.wrongKind("grad: '" + name.text() + "' must be a tensor")
                        .hint("'let " + name.text() + ": tensor[] = ...' makes a tensor of a number");
            }
            derivatives.add(
                    new Step.Derivative(call.steps().variable(binding.shape(), call.span()), binding, name.span()));
        }
        call.steps().add(new Step.Grad(output, List.copyOf(derivatives), call.span()));
        return derivatives.stream()
                .<Value>map(derivative -> new Value.Tensor(derivative.result()))
                .toList();
    }

    private static Variable oneElement(Arguments call) {
        Operand output = call.operand(0);
        Shape shape = output.shape();
        Supplier<Failure> failure =
                () -> Failure.of("mg.grad: the result does not have one element at runtime", "shape ", shape);
        Shape ones = call.steps()
                .agree(shape.map(_ -> Dim.ONE), shape, output.span(), failure)
                .orElseThrow(() -> new Rejection(
                                Problem.GRADIENT,
                                output.span(),
                                "grad needs a result with one element, not shape " + shape)
                        .showing(output)
                        .hint("take its sum or its mean first"));
        return call.steps().respell(output, ones);
    }
}
