package org.mg.codegen.grad;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;

/**
 * Differentiates a call by calling the callee's pullback: a function that runs the callee again and then backwards.
 * Once both are inlined, the repeated work merges away.
 */
final class CallRule {
    /** The positions of the arguments that want adjoints, and of the results that have them. */
    private record Request(Func callee, List<Integer> arguments, List<Integer> results) {}

    /** @param arguments the positions that it gives adjoints for */
    private record Pullback(Func function, List<Integer> arguments) {}

    private final Gradients gradients;
    private final Map<Request, Pullback> pullbacks = new HashMap<>();

    CallRule(Gradients gradients) {
        this.gradients = gradients;
    }

    void pullBack(Backward backward, Op op, OpKind.Call call) {
        Request request = new Request(
                call.callee(),
                positions(op.operands(), backward::isActive),
                positions(op.results(), result -> backward.adjoint(result).isPresent()));
        Pullback pullback = pullbacks.get(request);
        if (pullback == null) {
            pullback = derive(request);
            pullbacks.put(request, pullback);
        }
        List<Tensor> adjoints = select(op.results(), request.results).stream()
                .map(backward::adjointOrZeros)
                .toList();
        List<Tensor> targets = select(op.operands(), pullback.arguments);
        List<Dim> sizes =
                concat(call.sizes(), call.sizeResults().stream().map(Dim::of).toList());
        List<Tensor> contributions = backward.out()
                .add(
                        new OpKind.Call(pullback.function, sizes, List.of()),
                        concat(op.operands(), adjoints),
                        Lists.transform(targets, Tensor::shape));
        for (int i = 0; i < targets.size(); i++) {
            Tensor contribution = contributions.get(i);
            backward.add(targets.get(i), () -> contribution);
        }
    }

    /** Its parameters are the callee's and then the adjoints; its sizes are the callee's and then those that that gave. */
    private Pullback derive(Request request) {
        Func callee = request.callee;
        Builder out = new Builder(callee.head().span());
        Replay replay = new Replay(out);
        List<Symbol> sizes = callee.head().sizes().stream().map(replay::rename).toList();
        List<Symbol> given = callee.sizeResults().stream()
                .map(_ -> Symbol.unknownSize(out.span()))
                .toList();
        List<Tensor> parameters = callee.parameters().stream()
                .map(parameter -> new Tensor(replay.shape(parameter.shape())))
                .toList();
        replay.bind(callee.parameters(), parameters);
        UnaryOperator<Dim> outside = dim -> callee.sizeResults().contains(dim)
                ? Dim.of(given.get(callee.sizeResults().indexOf(dim)))
                : replay.size(dim);
        List<Tensor> seeds = select(callee.body().yields(), request.results).stream()
                .map(result -> new Tensor(result.shape().map(outside)))
                .toList();

        List<Integer> reached = new ArrayList<>();
        Block body = out.block(() -> {
            List<Tensor> results = select(replay.block(callee.body()), request.results);
            Backward backward =
                    new Backward(gradients, out, results, select(parameters, request.arguments), Long.MIN_VALUE);
            for (int i = 0; i < results.size(); i++) {
                Tensor result = results.get(i);
                Tensor seed = seeds.get(i);
                backward.add(result, () -> out.cast(seed, result.shape()));
            }
            backward.run();
            reached.addAll(positions(
                    parameters, parameter -> backward.adjoint(parameter).isPresent()));
            return select(parameters, reached).stream()
                    .map(backward::adjointOrZeros)
                    .toList();
        });
        Func.Head head = new Func.Head(
                callee.name() + "_grad",
                concat(sizes, given),
                concat(parameters, seeds),
                callee.head().span());
        return new Pullback(new Func(head, body, List.of()), List.copyOf(reached));
    }

    static List<Integer> positions(List<Tensor> tensors, Predicate<Tensor> wanted) {
        return IntStream.range(0, tensors.size())
                .filter(i -> wanted.test(tensors.get(i)))
                .boxed()
                .toList();
    }

    static List<Tensor> select(List<Tensor> tensors, List<Integer> positions) {
        return positions.stream().map(tensors::get).toList();
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
