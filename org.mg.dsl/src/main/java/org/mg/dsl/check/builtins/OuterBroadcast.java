package org.mg.dsl.check.builtins;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.mg.dsl.check.output.Hindsight;
import org.mg.dsl.check.output.LateCheck;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/**
 * A column that meets a row in an elementwise operation, so that each stretches the other into a table of all pairs.
 * That is often meant, so it draws a warning only where it looks like one of two slips: a missing transpose, or a
 * reduction along the wrong axis.
 */
record OuterBroadcast(Operand left, Operand right, Variable column, Variable row, Span span) implements LateCheck {
    static Optional<OuterBroadcast> of(Operand left, Operand right, Span span) {
        if (left.value() instanceof Value.Tensor(Variable a) && right.value() instanceof Value.Tensor(Variable b)) {
            if (liesAlong(a, 0) && liesAlong(b, 1)) {
                return Optional.of(new OuterBroadcast(left, right, a, b, span));
            } else if (liesAlong(a, 1) && liesAlong(b, 0)) {
                return Optional.of(new OuterBroadcast(left, right, b, a, span));
            }
        }
        return Optional.empty();
    }

    private static boolean liesAlong(Variable matrix, int axis) {
        return matrix.rank() == 2
                && !matrix.dim(axis).is(1)
                && matrix.dim(1 - axis).is(1);
    }

    @Override
    public Optional<Diagnostic> complaint(Hindsight hindsight) {
        if (arePairsOfOneThing(hindsight)) {
            return Optional.empty();
        } else if (column.dim(0).equals(row.dim(1))) {
            return Optional.of(warning("transpose one of them"));
        } else if (reducedLength(row, 0, hindsight).equals(Optional.of(column.dim(0)))) {
            return Optional.of(
                    warning("the row has one value for each column; reduce along axis 1 for one for each row"));
        } else if (reducedLength(column, 1, hindsight).equals(Optional.of(row.dim(1)))) {
            return Optional.of(
                    warning("the column has one value for each row; reduce along axis 0 for one for each column"));
        }
        return Optional.empty();
    }

    private Diagnostic warning(String advice) {
        String message = "shapes " + left.shape() + " and " + right.shape() + " stretch each other to "
                + Shape.of(column.dim(0), row.dim(1));
        return new Diagnostic(Problem.OUTER_STRETCH, span, message)
                .label(left.span(), left.label())
                .label(right.span(), right.label())
                .hint(advice + ", or use broadcast if this is meant");
    }

    /** As in {@code x - transpose(x)}, or in a grid of indices. */
    private boolean arePairsOfOneThing(Hindsight hindsight) {
        Variable a = source(column, hindsight);
        Variable b = source(row, hindsight);
        Predicate<Variable> counts = source -> hindsight.producer(source).orElse(null) instanceof Step.Compute step
                && step.operation() instanceof Operation.Iota;
        return a.equals(b) || (counts.test(a) && counts.test(b));
    }

    /** Goes back for as long as a tensor is made from one other alone. */
    private static Variable source(Variable tensor, Hindsight hindsight) {
        Variable source = tensor;
        for (Optional<Variable> next = Optional.of(tensor);
                next.isPresent();
                next = hindsight.producer(source).flatMap(OuterBroadcast::soleOperand)) {
            source = next.get();
        }
        return source;
    }

    /** Numbers do not count. */
    private static Optional<Variable> soleOperand(Step step) {
        List<Variable> operands = switch (step) {
            case Step.Compute compute -> compute.operands();
            case Step.Call call -> call.arguments();
            default -> List.of();
        };
        List<Variable> tensors = operands.stream()
                .filter(operand -> operand.rank() > 0)
                .distinct()
                .toList();
        return tensors.size() == 1 ? Optional.of(tensors.getFirst()) : Optional.empty();
    }

    /** If the tensor comes from a reduction along the axis, how long that was. */
    private static Optional<Dim> reducedLength(Variable tensor, int axis, Hindsight hindsight) {
        Step step = hindsight.producer(tensor).orElse(null);
        if (step instanceof Step.Call call) {
            Definition callee = call.callee();
            Map<Symbol, Dim> sizes = new HashMap<>();
            Streams.forEachPair(callee.sizeParameters().stream(), call.sizes().stream(), sizes::put);
            return reducedLength(callee.results().get(call.results().indexOf(tensor)), axis, new Hindsight(callee))
                    .flatMap(length -> length.isStatic()
                            ? Optional.of(length)
                            : length.asSymbol().map(sizes::get));
        } else if (!(step instanceof Step.Compute compute)) {
            return Optional.empty();
        } else {
            return switch (compute.operation()) {
                case Operation.Reduce _, Operation.ArgReduce _ ->
                    Optional.of(compute.operands().getFirst().dim(axis));
                case Operation.Respell _, Operation.StopGradient _, Operation.Elementwise _ ->
                    soleOperand(compute).flatMap(operand -> reducedLength(operand, axis, hindsight));
                default -> Optional.empty();
            };
        }
    }
}
