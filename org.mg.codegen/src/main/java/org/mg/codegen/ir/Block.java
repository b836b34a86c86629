package org.mg.codegen.ir;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.mg.dsl.util.Each;

/** Ops that run in order, and the tensors that they hand back. */
public record Block(List<Op> ops, List<Tensor> yields) {
    public Block {
        ops = List.copyOf(ops);
        yields = List.copyOf(yields);
    }

    public boolean hasEffect() {
        return Each.any(ops, Op::hasEffect);
    }

    /** Visits each op, and those in loops after their loop. */
    public void walk(Consumer<Op> visitor) {
        for (Op op : ops) {
            visitor.accept(op);
            if (op.kind() instanceof OpKind.Loop loop) {
                loop.body().walk(visitor);
            }
        }
    }

    /** With each loop's body transformed. */
    public Block mapBodies(UnaryOperator<Block> change) {
        List<Op> changed = ops.stream()
                .map(op -> op.kind() instanceof OpKind.Loop loop
                        ? new Op(
                                OpKind.Loop.of(loop.counter(), loop.count(), loop.carried(), change.apply(loop.body())),
                                op.operands(),
                                op.results(),
                                op.span())
                        : op)
                .toList();
        return new Block(changed, yields);
    }
}
