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
        return new Block(Each.map(ops, op -> op.mapBody(change)), yields);
    }
}
