package org.mg.codegen.ir;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.mg.dsl.util.Each;

/** Ops that run in order, and the tensors that they hand back. */
public final class Block {
    private final List<Op> ops;
    private final List<Tensor> yields;

    /** Worked out once. Asked afresh at each level of a deep nest, it would take quadratic time. */
    private final boolean hasEffect;

    private final boolean isObservable;

    public Block(List<Op> ops, List<Tensor> yields) {
        this.ops = List.copyOf(ops);
        this.yields = List.copyOf(yields);
        this.hasEffect = Each.any(this.ops, Op::hasEffect);
        this.isObservable = hasEffect && Each.any(this.ops, Op::isObservable);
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

    public boolean isObservable() {
        return isObservable;
    }

    /** With only the yields at these positions. */
    public Block yielding(List<Integer> positions) {
        return new Block(ops, Each.select(yields, positions));
    }

    /** Visits each op, and after it those in its regions. */
    public void walk(Consumer<Op> visitor) {
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            visitor.accept(op);
            if (op.kind() instanceof OpKind.Control control) {
                control.regions().forEach(region -> region.block().walk(visitor));
            }
        }
    }

    /** Whether it has such an op, at any depth. */
    public boolean has(Predicate<Op> test) {
        return Each.any(
                ops,
                op -> test.test(op)
                        || Each.any(
                                op.kind().regions(), region -> region.block().has(test)));
    }

    /** With the block of each region transformed. */
    public Block mapBodies(UnaryOperator<Block> change) {
        return new Block(Each.map(ops, op -> op.mapBodies(change)), yields);
    }
}
