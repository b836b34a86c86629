package org.mg.codegen.ir;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.mg.dsl.util.Each;

/** Ops that run in order, and the tensors that they hand back. */
public final class Block {
    private final List<Op> ops;
    private final List<Tensor> yields;

    /** Kept, or each loop of a deep nest would go through all those within it. */
    private final boolean hasEffect;

    public Block(List<Op> ops, List<Tensor> yields) {
        this.ops = List.copyOf(ops);
        this.yields = List.copyOf(yields);
        this.hasEffect = Each.any(this.ops, Op::hasEffect);
    }

    public List<Op> ops() {
        return ops;
    }

    public List<Tensor> yields() {
        return yields;
    }

    public boolean hasEffect() {
        return hasEffect;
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
