package org.mg.codegen.passes.repeats;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;

/**
 * A block's numbers and constant tensors. They become arguments of a shared function, so that its repeats may differ in
 * them.
 */
final class BlockLiterals {
    private record Value(OpKind kind, Shape shape) {}

    private final Map<Tensor, Op> firstOfEqual = new HashMap<>();

    BlockLiterals(Block block) {
        Map<Value, Op> seen = new HashMap<>();
        for (Op op : block.ops()) {
            if (isLiteral(op)) {
                firstOfEqual.put(
                        op.result(),
                        seen.computeIfAbsent(new Value(op.kind(), op.result().shape()), _ -> op));
            }
        }
    }

    static boolean isLiteral(Op op) {
        return op.kind() instanceof OpKind.Constant
                || (op.kind() instanceof OpKind.Fill && op.result().rank() == 0);
    }

    boolean contains(Tensor tensor) {
        return firstOfEqual.containsKey(tensor);
    }

    /** One tensor for all literals that are equal. */
    Tensor canonical(Tensor tensor) {
        Op first = firstOfEqual.get(tensor);
        return first == null ? tensor : first.result();
    }

    Optional<OpKind.Fill> number(Tensor tensor) {
        Op first = firstOfEqual.get(tensor);
        return first != null && first.kind() instanceof OpKind.Fill fill ? Optional.of(fill) : Optional.empty();
    }
}
