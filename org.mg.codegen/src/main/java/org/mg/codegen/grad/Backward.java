package org.mg.codegen.grad;

import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.TensorTable;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.source.Callers;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * One backward pass over ops that a builder already holds. It works out each tensor's adjoint: the derivative of the
 * output with respect to that tensor, also called its cotangent.
 */
final class Backward {
    private final Gradients gradients;
    private final Builder out;
    private final List<Tensor> outputs;
    private final int oldest;
    private final Predicate<Tensor> active;
    private final Callers callers;
    private final Callers shared;
    private final TensorTable<Tensor> adjoints = new TensorTable<>();

    /** For the body of a loop or a function, whose own op says which gradient it belongs to. */
    Backward(Gradients gradients, Builder out, List<Tensor> outputs, Collection<Tensor> inputs, int oldest) {
        this(gradients, out, outputs, inputs, oldest, Callers.NONE, Callers.NONE);
    }

    /**
     * @param oldest the pass does not go behind tensors whose {@link Builder#position} is before this
     * @param callers what the new ops get outside the callers of those that they differentiate
     * @param shared the outer end of those, which the old ops may have too
     */
    private Backward(
            Gradients gradients,
            Builder out,
            List<Tensor> outputs,
            Collection<Tensor> inputs,
            int oldest,
            Callers callers,
            Callers shared) {
        this.callers = callers;
        this.shared = shared;
        this.gradients = gradients;
        this.out = out;
        this.outputs = outputs;
        this.oldest = oldest;
        this.active = new Flow(out, gradients.summaries()).between(inputs, outputs, oldest);
    }

    /** For the {@code grad} at this place. */
    static Backward at(Span grad, Gradients gradients, Builder out, Tensor output, List<Tensor> inputs) {
        int oldest = inputs.stream().mapToInt(out::position).min().orElseThrow();
        return new Backward(
                gradients,
                out,
                List.of(output),
                inputs,
                oldest,
                Callers.gradient(grad).then(grad.callers()),
                grad.callers());
    }

    /** The part of this pass that goes through a branch. */
    Backward inBranch(List<Tensor> yields, List<Tensor> captured, int first) {
        return new Backward(gradients, out, yields, captured, first, callers, shared);
    }

    void run() {
        NavigableMap<Integer, Op> pending = new TreeMap<>();
        outputs.forEach(output -> await(output, pending));
        while (!pending.isEmpty()) {
            Op op = pending.pollLastEntry().getValue();
            op.inputs().forEach(input -> await(input, pending));
            if (Each.any(op.results(), adjoints::has) && Each.any(op.inputs(), this::isActive)) {
                out.at(
                        callers.isEmpty()
                                ? op.span()
                                : op.span()
                                        .alone()
                                        .within(op.span()
                                                .callers()
                                                .without(shared)
                                                .then(callers)));
                switch (op.kind()) {
                    case OpKind.Call call -> gradients.calls().pullBack(this, op, call);
                    case OpKind.Loop loop -> new LoopRule(this, op, loop).pullBack();
                    case OpKind.While loop -> new LoopRule(this, op, loop.inHindsight()).pullBack();
                    case OpKind.If choice -> new BranchRule(this, op, choice).pullBack();
                    case OpKind.Apply(Algorithm algorithm) -> new AlgorithmRules(this, out, op, algorithm).pullBack();
                    case OpKind.Alias alias -> rules(op).pullBack(alias);
                    case OpKind.Arithmetic arithmetic -> rules(op).pullBack(arithmetic);
                    case OpKind.Given _, OpKind.Empty _, OpKind.Effect _, OpKind.Mapping _, Kernel _ ->
                        throw new IllegalArgumentException("no gradient goes through " + op.kind());
                }
            }
        }
    }

    private TensorRules rules(Op op) {
        return new TensorRules(this, out, op, adjoint(op.result()));
    }

    /** Ops take their turns from the newest to the oldest, so each comes after all its users. */
    private void await(Tensor tensor, NavigableMap<Integer, Op> pending) {
        if (out.position(tensor) >= oldest && isActive(tensor)) {
            out.producer(tensor)
                    .ifPresent(op -> pending.put(out.position(op.results().getFirst()), op));
        }
    }

    Gradients gradients() {
        return gradients;
    }

    Builder out() {
        return out;
    }

    /** Whether the tensor lies between the inputs and the outputs. */
    boolean isActive(Tensor tensor) {
        return active.test(tensor);
    }

    boolean hasAdjoint(Tensor tensor) {
        return adjoints.has(tensor);
    }

    /** Zeros, if nothing has been added to it. */
    Tensor adjoint(Tensor tensor) {
        Tensor adjoint = adjoints.get(tensor);
        return adjoint != null ? adjoint : out.fill(0, tensor.shape());
    }

    void forget(Tensor tensor) {
        adjoints.put(tensor, null);
    }

    void set(List<Tensor> tensors, List<Tensor> values) {
        IntStream.range(0, tensors.size()).forEach(i -> adjoints.put(tensors.get(i), values.get(i)));
    }

    void add(List<Tensor> tensors, List<Tensor> contributions) {
        IntStream.range(0, tensors.size()).forEach(i -> add(tensors.get(i), () -> contributions.get(i)));
    }

    /** Adds to an active tensor's adjoint. For another, the contribution is not even built. */
    void add(Tensor tensor, Supplier<Tensor> contribution) {
        if (isActive(tensor)) {
            Tensor term = contribution.get();
            Tensor sum = adjoints.get(tensor);
            adjoints.put(tensor, sum == null ? term : out.apply(ScalarFunction.ADD, sum, term));
        }
    }

    /** For a contribution to only a part, which {@code addTo} adds in place. */
    void update(Tensor tensor, UnaryOperator<Tensor> addTo) {
        if (isActive(tensor)) {
            adjoints.put(tensor, addTo.apply(adjoint(tensor)));
        }
    }
}
