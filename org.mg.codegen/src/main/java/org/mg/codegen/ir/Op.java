package org.mg.codegen.ir;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.source.Span;

/** One operation. The mg IR and the structured IR differ only in the kinds that they allow. */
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
