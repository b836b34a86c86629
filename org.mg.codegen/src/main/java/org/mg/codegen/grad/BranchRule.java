package org.mg.codegen.grad;

import com.google.common.collect.Streams;
import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Each;

/** Differentiates an if with another on the same condition, each of whose branches recomputes the old one and goes back through it. */
record BranchRule(Backward outer, Op op, OpKind.If choice) {
    void pullBack() {
        List<Tensor> captured = op.captured().stream().filter(outer::isActive).toList();
        outer.set(
                captured,
                outer.out()
                        .branch(
                                choice.condition(),
                                () -> adjoints(choice.regions().getFirst(), captured),
                                () -> adjoints(choice.regions().getLast(), captured)));
    }

    /** They go on from the adjoints so far, so that a branch that reads a row of a large table costs a row. */
    private List<Tensor> adjoints(Region arm, List<Tensor> captured) {
        Builder out = outer.out();
        List<Integer> seeded = Each.positions(op.results(), outer::hasAdjoint);
        int oldest = out.count();
        List<Tensor> yields = Each.select(new Replay(outer.gradients(), out).block(arm.block()), seeded);
        Backward inner = outer.inBranch(yields, captured, oldest);
        List<Tensor> continued = captured.stream().filter(outer::hasAdjoint).toList();
        inner.set(continued, Each.map(continued, outer::adjoint));
        Streams.forEachPair(
                yields.stream(),
                Each.select(op.results(), seeded).stream(),
                (yielded, result) -> inner.add(yielded, () -> out.respell(outer.adjoint(result), yielded.shape())));
        inner.run();
        return Each.map(captured, inner::adjoint);
    }
}
