package org.mg.codegen.ir;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.function.UnaryOperator;
import org.mg.dsl.program.Printed;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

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

    /** The operands, and whatever its regions use from outside. */
    public List<Tensor> inputs() {
        return kind.regions().isEmpty() ? operands : Each.concat(operands, captured());
    }

    public List<Tensor> captured() {
        List<Region> regions = kind.regions();
        return regions.size() == 1
                ? regions.getFirst().captured()
                : regions.stream()
                        .flatMap(region -> region.captured().stream())
                        .distinct()
                        .toList();
    }

    /** The tensors whose memory the op takes over if nothing needs them afterwards. */
    public List<Tensor> overwritten() {
        return switch (kind) {
            case OpKind.Repeat _ -> operands;
            case OpKind.If _ -> captured();
            case Kernel kernel ->
                Each.map(kernel.updates(), stage -> stage.destination().orElseThrow());
            default -> List.of();
        };
    }

    /** The same op, with the block of each of its regions transformed. */
    public Op mapBodies(UnaryOperator<Block> change) {
        return kind instanceof OpKind.Control control
                ? new Op(
                        control.withRegions(
                                Each.map(control.regions(), region -> region.with(change.apply(region.block())))),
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
            case OpKind.Control control ->
                !control.defines().isEmpty()
                        || Each.any(control.regions(), region -> region.block().hasEffect());
            case OpKind.Arithmetic _, OpKind.Apply _, OpKind.Alias _, OpKind.Given _, OpKind.Empty _, Kernel _ -> false;
        };
    }

    /** Whether it prints, saves or asserts, so that it must run just as often as the source says, and in that order. */
    public boolean isObservable() {
        return switch (kind) {
            case OpKind.Print _, OpKind.Save _, OpKind.Assert _ -> true;
            case OpKind.Call call -> call.callee().body().isObservable();
            default -> Each.any(kind.regions(), region -> region.block().isObservable());
        };
    }

    /** Whether it shows its operands to a debugger. */
    public boolean isProbe() {
        return kind instanceof OpKind.Print(var items) && !items.isEmpty() && items.getFirst() instanceof Printed.Probe;
    }

    public Op at(Span other) {
        return new Op(kind, operands, results, other);
    }
}
