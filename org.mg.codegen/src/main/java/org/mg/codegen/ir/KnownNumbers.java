package org.mg.codegen.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.dsl.util.Each;

/** Finds the rank-0 tensors that follow from sizes and params alone, such as {@code step % 5 == 0}. A host needs no GPU for them. */
public final class KnownNumbers {
    private KnownNumbers() {}

    /** Those that a branch, a print or another effect needs, and what they are made of. */
    public static Set<Tensor> forEffects(Block body) {
        Map<Tensor, List<Tensor>> known = new HashMap<>();
        Deque<Tensor> wanted = new ArrayDeque<>();
        visit(body, known, wanted);
        Set<Tensor> needed = new HashSet<>();
        while (!wanted.isEmpty()) {
            Tensor next = wanted.pop();
            if (needed.add(next)) {
                wanted.addAll(requireNonNull(known.get(next)));
            }
        }
        return needed;
    }

    /** Notes what each known number is made of, and which of them effects read. */
    private static void visit(Block block, Map<Tensor, List<Tensor>> known, Deque<Tensor> wanted) {
        for (Op op : block.ops()) {
            op.kind().regions().forEach(region -> visit(region.block(), known, wanted));
            if (op.kind() instanceof OpKind.Setting
                    || op.kind() instanceof OpKind.Exact
                    || (isExactScalar(op) && known.keySet().containsAll(op.operands()))) {
                known.put(op.result(), op.operands());
            } else if (op.kind() instanceof OpKind.Effect) {
                op.operands().stream().filter(known::containsKey).forEach(wanted::add);
            } else if (op.kind() instanceof OpKind.If choice) {
                op.results().stream()
                        .filter(result -> known.keySet().containsAll(choice.sources(op, result)))
                        .forEach(result -> known.put(result, choice.sources(op, result)));
            }
        }
    }

    /** Only exact functions are sure to give the same bits on the host. */
    private static boolean isExactScalar(Op op) {
        return Kernel.loneStage(op)
                .filter(stage -> stage.result().rank() == 0
                        && stage.extents().isEmpty()
                        && stage.start() instanceof Generic.Unwritten
                        && !Each.any(
                                stage.payload().nodes(),
                                node -> node instanceof Payload.Apply<Generic.Source> apply
                                        && !apply.function().isExact()))
                .isPresent();
    }
}
