package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** The derivatives, and {@code stop_gradient}. {@code GradientPaths} has the rules that need the whole definition. */
final class GradientBuiltins {
    static final List<Builtin> ALL = Stream.of(
                    Builtin.withResults(
                            "grad(y, name, more...)",
                            "The derivative of the one-element `y` with respect to each named tensor or record, in its shapes.",
                            call -> grad(
                                    call,
                                    oneElement(call),
                                    IntStream.range(1, call.count()).boxed().toList())),
                    Builtin.withValue(
                            "jacobian(y, name)",
                            "The derivative of each element of `y` with respect to the named tensor: the axes of `y`, then those of that.",
                            call -> jacobian(call, call.operand(0))),
                    Builtin.withValue(
                            "hessian(y, name)",
                            "The second derivatives of the one-element `y`: `jacobian(grad(y, name), name)`.",
                            call -> jacobian(
                                    call,
                                    call.operand(0)
                                            .with(grad(call, oneElement(call), List.of(1))
                                                    .getFirst()))),
                    Builtin.withValue(
                            "stop_gradient(a)",
                            "`a`, as a constant to `grad`.",
                            call -> call.operand(0)
                                    .value()
                                    .mapTensors(tensor ->
                                            call.compute(new Operation.StopGradient(), tensor.shape(), tensor))))
            .map(builtin -> builtin.taking(Value.Fields.class))
            .toList();

    private GradientBuiltins() {}

    /** By the arguments at these positions. */
    private static List<Value> grad(Arguments call, Variable output, List<Integer> positions) {
        List<Step.Derivative> derivatives = new ArrayList<>();
        List<Value> results = Each.map(
                positions,
                position -> binding(call, position).mapTensors(binding -> {
                    Variable result = call.steps().variable(binding.shape(), call.span());
                    derivatives.add(new Step.Derivative(
                            result,
                            binding,
                            call.written(position).withoutParentheses().span()));
                    return result;
                }));
        call.steps()
                .add(new Step.Grad(
                        output, List.copyOf(derivatives), call.steps().place(call.span())));
        return results;
    }

    private static Value binding(Arguments call, int position) {
        Operand operand = call.operand(position);
        if (!isNameOrField(call.written(position))) {
            throw new Rejection(
                            Problem.GRADIENT,
                            operand.span(),
                            call.name() + ": expected the name of a let or of a parameter")
                    .hint("bind this with let, and compute the result from that name");
        }
        Records.leavesByName(operand).stream()
                .filter(leaf -> leaf.value() instanceof Value.Labels)
                .findFirst()
                .ifPresent(labels -> {
                    throw labels.notATensor();
                });
        if (operand.value().tensors().isEmpty()) {
            String name = call.written(position).withoutParentheses().span().text();
            throw operand.wrongKind(call.name() + ": '" + name + "' must be a tensor")
                    .hint("'let " + name + ": tensor[] = ...' makes a tensor of a number");
        }
        return operand.value();
    }

    private static boolean isNameOrField(Expr written) {
        return switch (written.withoutParentheses()) {
            case Expr.Name _ -> true;
            case Expr.Selection selection -> isNameOrField(selection.target());
            case Expr.Indexing indexing ->
                isNameOrField(indexing.target())
                        && indexing.subscripts().stream()
                                .allMatch(subscript -> subscript.field().isPresent());
            default -> false;
        };
    }

    /** A gradient for each element of the output: that of its product with a row of the identity matrix. */
    private static Value jacobian(Arguments call, Operand output) {
        return Records.zip(List.of(output), call.span(), leaves -> {
            Variable y = call.steps().tensor(leaves.getFirst());
            Dim count = new Sizes(call.steps(), call.span()).count(y.shape());
            Value identity = new Value.Tensor(call.compute(new Operation.Eye(), Shape.of(count, count)));
            Value rows = Mappings.over(call, count, List.of(identity), row -> {
                        Variable seed = call.compute(
                                new Operation.Reshape(),
                                y.shape(),
                                Value.tensors(row).getFirst());
                        Variable picked =
                                call.compute(new Operation.Elementwise(ScalarFunction.STRONG_MUL), y.shape(), seed, y);
                        return grad(
                                call,
                                call.compute(
                                        new Operation.Reduce(
                                                Reduction.SUM, y.shape().axes()),
                                        Shape.SCALAR,
                                        picked),
                                List.of(1));
                    })
                    .getFirst();
            return rows.mapTensors(stacked -> call.compute(
                    new Operation.Reshape(), y.shape().concat(stacked.shape().drop(1)), stacked));
        });
    }

    private static Variable oneElement(Arguments call) {
        Operand output = call.operand(0);
        return call.steps()
                .oneElement(output, "mg.grad: the result does not have one element at runtime")
                .orElseThrow(() -> new Rejection(
                                Problem.GRADIENT,
                                output.span(),
                                call.name() + " needs a result with one element, not shape " + output.shape())
                        .showing(output)
                        .hint("take its sum or its mean first"));
    }
}
