package org.mg.codegen.batch;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Finds the tensors and the sizes of a block that may differ from one row of a {@code map} to the next. */
final class Variance {
    /** A function, and the positions of the arguments that vary. */
    record Use(Func callee, List<Integer> arguments) {}

    private final Map<Use, Variance> callees;
    private final Set<Object> varying = new HashSet<>();
    private final Optional<Symbol> index;
    private boolean isRagged;

    /** @param callees what is known so far of the functions that it calls, which this adds to */
    Variance(OpKind.Mapping map, Map<Use, Variance> callees) {
        this(map.region().block(), Optional.of(map.index()), List.of(), callees);
    }

    private Variance(Block block, Optional<Symbol> index, List<Tensor> arguments, Map<Use, Variance> callees) {
        this.callees = callees;
        this.index = index;
        index.ifPresent(varying::add);
        varying.addAll(arguments);
        visit(block);
    }

    /** Whether the size is the number of the row. */
    boolean isIndex(Dim size) {
        return index.isPresent() && size.equals(Dim.of(index.get()));
    }

    /** Whether some tensor's shape varies, so that its rows cannot be stacked. */
    boolean isRagged() {
        return isRagged;
    }

    boolean varies(Tensor tensor) {
        return varying.contains(tensor);
    }

    boolean varies(Dim size) {
        return size.symbols().anyMatch(varying::contains);
    }

    /** Whether the op needs another size for each row: as a condition, an index or a count. */
    boolean goesRowByRow(Op op) {
        return switch (op.kind()) {
            case OpKind.ReadSize _ -> false;
            case OpKind.View view -> Each.any(view.mentions(), offset -> varies(offset) && !isIndex(offset));
            case OpKind.Call call ->
                Each.any(call.sizes(), this::varies) || Each.any(Each.map(call.sizeResults(), Dim::of), this::varies);
            case OpKind.While loop when varies(loop.carried().getFirst()) -> true;
            default -> Each.any(op.kind().mentions(), this::varies);
        };
    }

    Use use(Op op, OpKind.Call call) {
        return new Use(call.callee(), Each.positions(op.operands(), this::varies));
    }

    Variance of(Use use) {
        Variance known = callees.get(use);
        if (known == null) {
            known = new Variance(
                    use.callee.body(), Optional.empty(), Each.select(use.callee.parameters(), use.arguments), callees);
            callees.put(use, known);
        }
        return known;
    }

    private void visit(Block block) {
        for (Op op : block.ops()) {
            if (!goesRowByRow(op)) {
                visit(op);
            }
            if (goesRowByRow(op)) {
                varying.addAll(op.results());
                varying.addAll(op.kind().defines());
            }
            isRagged |= Each.any(op.results(), result -> Each.any(result.shape().dims(), this::varies));
        }
    }

    private void visit(Op op) {
        if (op.kind() instanceof OpKind.Control control) {
            // A carried tensor that comes to vary may make others vary in the next iteration.
            List<Tensor> parameters = control.regions().stream()
                    .flatMap(region -> region.parameters().stream())
                    .toList();
            spread(op, control, parameters);
            do {
                control.regions().forEach(region -> visit(region.block()));
            } while (spread(op, control, parameters));
            spread(op, control, op.results());
        } else if (op.kind() instanceof OpKind.Call call && Each.any(op.operands(), this::varies)) {
            Variance inside = of(use(op, call));
            isRagged |= inside.isRagged;
            varying.addAll(Each.select(
                    op.results(), Each.positions(call.callee().body().yields(), inside::varies)));
            varying.addAll(
                    Each.select(call.sizeResults(), Each.positions(call.callee().sizeResults(), inside::varies)));
        } else if (Each.any(op.operands(), this::varies) || Each.any(op.kind().mentions(), this::isIndex)) {
            varying.addAll(op.results());
            varying.addAll(op.kind().defines());
        }
    }

    /** Marks those of the tensors that have a source that varies, and tells whether any is new. */
    private boolean spread(Op op, OpKind.Control control, List<Tensor> tensors) {
        return varying.addAll(tensors.stream()
                .filter(tensor -> Each.any(control.sources(op, tensor), this::varies))
                .toList());
    }
}
