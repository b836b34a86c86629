package org.mg.codegen.grad;

import static org.mg.dsl.util.Each.concat;
import static org.mg.dsl.util.Each.positions;
import static org.mg.dsl.util.Each.select;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * Differentiates a call by calling the callee's pullback: a function that runs the callee again and then backwards.
 * Once both are inlined, the repeated work merges away.
 */
final class CallRule {
    /**
     * What a pullback is for, by position.
     *
     * @param arguments those that want adjoints
     * @param results those that have adjoints
     * @param continued the arguments that have an adjoint so far. The pullback adds to it, so that one that reads a row
     *     of a large table costs a row.
     *
     */
    private record Request(Func callee, List<Integer> arguments, List<Integer> results, List<Integer> continued) {}

    /** With the positions of the arguments that it gives adjoints for. */
    private record Pullback(Func function, List<Integer> arguments) {}

    private final Gradients gradients;
    private final Map<Request, Pullback> pullbacks = new HashMap<>();

    CallRule(Gradients gradients) {
        this.gradients = gradients;
    }

    void pullBack(Backward backward, Op op, OpKind.Call call) {
        Builder out = backward.out();
        List<Integer> seeded = positions(op.results(), backward::hasAdjoint);
        Set<Tensor> seen = new HashSet<>();
        List<Integer> continued = positions(
                op.operands(),
                operand -> backward.isActive(operand) && backward.hasAdjoint(operand) && seen.add(operand));
        List<Tensor> seeds =
                Each.map(concat(select(op.results(), seeded), select(op.operands(), continued)), backward::adjoint);
        Request request = new Request(call.callee(), positions(op.operands(), backward::isActive), seeded, continued);
        Pullback pullback = pullbacks.get(request);
        if (pullback == null) {
            pullback = derive(request);
            pullbacks.put(request, pullback);
        }
        List<Tensor> targets = select(op.operands(), pullback.arguments);
        List<Tensor> results = out.add(
                new OpKind.Call(
                        pullback.function, concat(call.sizes(), Each.map(call.sizeResults(), Dim::of)), List.of()),
                concat(op.operands(), seeds),
                Each.map(targets, Tensor::shape));
        select(op.operands(), continued).forEach(backward::forget);
        backward.add(targets, results);
    }

    /** Its parameters are the callee's and then the adjoints; its sizes are the callee's and then those that that gave. */
    private Pullback derive(Request request) {
        Func callee = request.callee;
        Builder out = gradients.builder(callee.head());
        Replay replay = new Replay(gradients, out);
        List<Symbol> sizes = Each.map(callee.head().sizes(), replay::rename);
        List<Symbol> given = Each.map(callee.sizeResults(), _ -> Symbol.unknownSize(out.span()));
        List<Tensor> parameters =
                Each.map(callee.parameters(), parameter -> out.tensor(replay.shape(parameter.shape())));
        replay.bind(callee.parameters(), parameters);
        UnaryOperator<Dim> outside = dim -> callee.sizeResults().contains(dim)
                ? Dim.of(given.get(callee.sizeResults().indexOf(dim)))
                : replay.size(dim);
        List<Shape> seedShapes = Each.map(
                select(callee.body().yields(), request.results),
                result -> result.shape().map(outside));
        List<Tensor> continued = select(parameters, request.continued);
        List<Tensor> seeds = Each.map(concat(seedShapes, Each.map(continued, Tensor::shape)), out::tensor);

        List<Integer> reached = new ArrayList<>();

        Block body = out.block(() -> {
            List<Tensor> results = select(replay.block(callee.body()), request.results);
            Backward backward =
                    new Backward(gradients, out, results, select(parameters, request.arguments), Integer.MIN_VALUE);
            backward.set(continued, seeds.subList(results.size(), seeds.size()));
            for (int i = 0; i < results.size(); i++) {
                Tensor result = results.get(i);
                Tensor seed = seeds.get(i);
                backward.add(result, () -> out.respell(seed, result.shape()));
            }
            backward.run();
            reached.addAll(positions(parameters, backward::hasAdjoint));
            return Each.map(select(parameters, reached), backward::adjoint);
        });
        Func.Head head = new Func.Head(
                callee.name() + "_grad",
                concat(sizes, given),
                concat(parameters, seeds),
                out.element(),
                callee.head().span());
        return new Pullback(new Func(head, body, List.of()), List.copyOf(reached));
    }
}
