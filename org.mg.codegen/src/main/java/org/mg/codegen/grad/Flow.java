package org.mg.codegen.grad;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.TensorTable;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/** Activity analysis: finds the tensors, among those of a builder, that a gradient flows through. */
record Flow(Builder ops, Summaries summaries) {
    /** For each result of a function, the positions of the parameters that it depends on. */
    static final class Summaries {
        private final Map<Func, List<List<Integer>>> known = new HashMap<>();

        List<List<Integer>> of(Func function) {
            List<List<Integer>> summary = known.get(function);
            if (summary == null) {
                summary = summarise(function);
                known.put(function, summary);
            }
            return summary;
        }

        private List<List<Integer>> summarise(Func function) {
            Builder index = new Builder(function.head());
            function.body().walk(index::add);
            Flow flow = new Flow(index, this);
            List<Tensor> parameters = function.parameters();
            return function.body().yields().stream()
                    .map(result -> flow.between(parameters, List.of(result), Integer.MIN_VALUE))
                    .map(onPath -> Each.positions(parameters, onPath))
                    .toList();
        }
    }

    /** The tensors on some differentiable path from an input to an output. Those defined before {@code oldest} end a path. */
    Predicate<Tensor> between(Collection<Tensor> inputs, Collection<Tensor> outputs, int oldest) {
        TensorTable<User> users = new TensorTable<>();
        Predicate<Tensor> behind = reach(outputs, (tensor, visit) -> {
            for (Tensor source : ops.position(tensor) < oldest ? List.<Tensor>of() : sources(tensor)) {
                users.put(source, new User(tensor, users.get(source)));
                visit.accept(source);
            }
        });
        return reach(inputs.stream().filter(behind).toList(), (tensor, visit) -> {
            for (User user = users.get(tensor); user != null; user = user.next) {
                visit.accept(user.tensor);
            }
        });
    }

    private record User(Tensor tensor, @Nullable User next) {}

    private static Predicate<Tensor> reach(Collection<Tensor> start, BiConsumer<Tensor, Consumer<Tensor>> neighbours) {
        TensorTable<Boolean> seen = new TensorTable<>();
        Reach.walk(start, tensor -> seen.put(tensor, true) == null, neighbours);
        return seen::has;
    }

    private List<Tensor> sources(Tensor tensor) {
        return ops.producer(tensor).map(op -> sources(op, tensor)).orElse(List.of());
    }

    List<Tensor> sources(Op op, Tensor tensor) {
        return switch (op.kind()) {
            case OpKind.Elementwise(ScalarFunction function) -> {
                List<Tensor> sources = new ArrayList<>(function.arity());
                for (int i = 0; i < function.arity(); i++) {
                    if (function.passesGradientTo(i)) {
                        sources.add(op.operand(i));
                    }
                }
                yield sources;
            }
            case OpKind.Gather _ -> List.of(op.operand(0));
            case OpKind.Scatter _ -> List.of(op.operand(0), op.operand(2));

            case OpKind.StopGradient _ -> List.of();
            case OpKind.Call call ->
                Each.select(
                        op.operands(),
                        summaries.of(call.callee()).get(op.results().indexOf(tensor)));
            case OpKind.Apply(Algorithm algorithm) ->
                Each.select(op.operands(), algorithm.sourcesOf(op.results().indexOf(tensor)));
            case OpKind.Control control -> control.sources(op, tensor);
            case OpKind.Alias _, OpKind.Reduce _, OpKind.Contract _, OpKind.View _, OpKind.Update _ -> op.operands();
            case OpKind.Given _,
                    OpKind.Empty _,
                    OpKind.Fill _,
                    OpKind.FromSize _,
                    OpKind.Iota _,
                    OpKind.Random _,
                    OpKind.Effect _ -> List.of();
            case OpKind.Grad _, Kernel _ -> throw new IllegalArgumentException("no gradient goes through " + op.kind());
        };
    }
}
