package org.mg.codegen.ir;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.dsl.source.Span;

/** One operation. The structured IR is the mg IR without its {@link OpKind.Arithmetic}. */
public record Op(OpKind kind, List<Tensor> operands, List<Tensor> results, Span span) {
    public Op {
        operands = List.copyOf(operands);
        results = List.copyOf(results);
    }

    public Tensor operand(int index) {
        return operands.get(index);
    }

    public Tensor result() {
        checkState(results.size() == 1, "an op with %s results", results.size());
        return results.getFirst();
    }

    /** The operands, and whatever a loop's body uses from outside. */
    public List<Tensor> inputs() {
        return kind instanceof OpKind.Loop loop
                ? Stream.concat(operands.stream(), loop.captured().stream()).toList()
                : operands;
    }

    /** The tensors whose memory the op takes over if nothing needs them afterwards. */
    public List<Tensor> overwritten() {
        return kind instanceof OpKind.Loop
                ? operands
                : Kernel.loneStage(this)
                        .flatMap(Generic::destination)
                        .map(List::of)
                        .orElse(List.of());
    }

    /** The same op, but for a loop with its body transformed. */
    public Op mapBody(UnaryOperator<Block> change) {
        return kind instanceof OpKind.Loop loop
                ? new Op(
                        OpKind.Loop.of(loop.counter(), loop.count(), loop.carried(), change.apply(loop.body())),
                        operands,
                        results,
                        span)
                : this;
    }

    /** Whether the op must stay even when its results go unused. */
    public boolean hasEffect() {
        return switch (kind) {
            case OpKind.Effect _ -> true;
            case OpKind.Call call ->
                call.callee().hasEffect() || !call.sizeResults().isEmpty();
            case OpKind.Loop loop -> loop.body().hasEffect();
            default -> false;
        };
    }
}
