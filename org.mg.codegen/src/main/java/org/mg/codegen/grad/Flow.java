package org.mg.codegen.grad;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/** Which tensors a gradient flows between. */
record Flow(Function<Tensor, Optional<Op>> producers, Summaries summaries) {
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
            Builder index = new Builder(function.head().span());
            function.body().walk(index::add);
            Flow flow = new Flow(index::producer, this);
            List<Tensor> parameters = function.parameters();
            return function.body().yields().stream()
                    .map(result -> flow.between(parameters, List.of(result), Long.MIN_VALUE))
                    .map(onPath -> Each.positions(parameters, onPath::contains))
                    .toList();
        }
    }

    /** The tensors on some differentiable path from an input to an output. Those made before {@code oldest} end a path. */
    Set<Tensor> between(Collection<Tensor> inputs, Collection<Tensor> outputs, long oldest) {
        Map<Tensor, List<Tensor>> users = new HashMap<>();
        Set<Tensor> behind = Reach.from(outputs, tensor -> {
            List<Tensor> sources = tensor.serial() < oldest ? List.of() : sources(tensor);
            sources.forEach(source ->
                    users.computeIfAbsent(source, _ -> new ArrayList<>()).add(tensor));
            return sources;
        });
        return Reach.from(
                inputs.stream().filter(behind::contains).toList(), tensor -> users.getOrDefault(tensor, List.of()));
    }

    private List<Tensor> sources(Tensor tensor) {
        return producers.apply(tensor).map(op -> sources(op, tensor)).orElse(List.of());
    }

    private List<Tensor> sources(Op op, Tensor tensor) {
        return switch (op.kind()) {
            case OpKind.Elementwise(ScalarFunction function) ->
                IntStream.range(0, function.arity())
                        .filter(function::passesGradientTo)
                        .mapToObj(op::operand)
                        .toList();
            case OpKind.Gather _ -> List.of(op.operand(0));
            case OpKind.Scatter _ -> List.of(op.operand(0), op.operand(2));
            case OpKind.Gate _ -> List.of(op.operand(1));
            case OpKind.StopGradient _ -> List.of();
            case OpKind.Call call ->
                Each.select(
                        op.operands(),
                        summaries.of(call.callee()).get(op.results().indexOf(tensor)));
            case OpKind.Loop loop -> {
                int carry =
                        Math.max(op.results().indexOf(tensor), loop.carried().indexOf(tensor));
                yield op.results().contains(tensor)
                        ? List.of(loop.carried().get(carry))
                        : List.of(op.operand(carry), loop.body().yields().get(carry));
            }
            default -> op.operands();
        };
    }
}
