package org.mg.codegen.ir;

import java.util.HashMap;
import java.util.Map;

/** Which tensors of a function share their memory. */
public final class Aliases {
    private final Map<Tensor, Tensor> roots = new HashMap<>();

    public Aliases(Func function) {
        function.body().walk(op -> {
            if (op.kind() instanceof OpKind.Alias) {
                roots.put(op.result(), root(op.operand(0)));
            }
        });
    }

    /** The tensor whose memory this one is. */
    public Tensor root(Tensor tensor) {
        return roots.getOrDefault(tensor, tensor);
    }
}
