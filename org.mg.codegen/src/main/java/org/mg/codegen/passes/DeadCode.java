package org.mg.codegen.passes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.TensorTable;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/** Removes the ops, and the tensors that loops carry, that no effect and no result needs. */
public final class DeadCode {
    private final TensorTable<List<Tensor>> needs = new TensorTable<>();
    private final TensorTable<Boolean> live = new TensorTable<>();

    private DeadCode() {}

    public static Func remove(Func function) {
        DeadCode pass = new DeadCode();
        List<Tensor> roots = new ArrayList<>(function.body().yields());
        function.body().walk(op -> pass.index(op, roots));
        Reach.walk(
                roots,
                tensor -> pass.live.put(tensor, true) == null,
                (tensor, visit) -> requireNonNullElse(pass.needs.get(tensor), List.<Tensor>of())
                        .forEach(visit));
        return function.with(pass.sweep(function.body()));
    }

    private void index(Op op, List<Tensor> roots) {
        if (op.kind() instanceof OpKind.Control control) {
            Consumer<Tensor> link = tensor -> needs.put(tensor, control.sources(op, tensor));
            op.results().forEach(link);
            control.regions().forEach(region -> region.parameters().forEach(link));
            roots.addAll(control.essentials(op));
        } else if (op.hasEffect()) {
            roots.addAll(op.operands());
        } else {
            op.results().forEach(result -> needs.put(result, op.operands()));
        }
    }

    private Block sweep(Block block) {
        List<Op> kept = new ArrayList<>();
        for (Op op : block.ops()) {
            Op swept = op.kind() instanceof OpKind.Control control
                    ? control.keeping(op, live::has).mapBodies(this::sweep)
                    : op;
            if (swept.hasEffect() || Each.any(swept.results(), live::has)) {
                kept.add(swept);
            }
        }
        return new Block(kept, block.yields());
    }
}
