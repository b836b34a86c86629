package org.mg.codegen.passes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.TensorTable;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/** Removes the ops, and the tensors carried by loops, that no effect and no result needs. */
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
        return function.with(pass.sweep(function.body().ops(), function.body().yields()));
    }

    private void index(Op op, List<Tensor> roots) {
        if (op.kind() instanceof OpKind.Loop loop) {
            for (int i = 0; i < loop.carried().size(); i++) {
                needs.put(op.results().get(i), List.of(loop.carried().get(i)));
                needs.put(
                        loop.carried().get(i),
                        List.of(op.operand(i), loop.body().yields().get(i)));
            }
        } else if (op.hasEffect()) {
            roots.addAll(op.operands());
        } else {
            op.results().forEach(result -> needs.put(result, op.operands()));
        }
    }

    private Block sweep(List<Op> ops, List<Tensor> yields) {
        List<Op> kept = new ArrayList<>();
        for (Op op : ops) {
            Op swept = op.kind() instanceof OpKind.Loop loop ? sweep(op, loop) : op;
            if (swept.hasEffect() || Each.any(swept.results(), live::has)) {
                kept.add(swept);
            }
        }
        return new Block(kept, yields);
    }

    private Op sweep(Op op, OpKind.Loop loop) {
        UnaryOperator<List<Tensor>> needed = tensors -> IntStream.range(0, tensors.size())
                .filter(i -> live.has(loop.carried().get(i)))
                .mapToObj(tensors::get)
                .toList();
        Block body = sweep(loop.body().ops(), needed.apply(loop.body().yields()));
        OpKind.Loop smaller = OpKind.Loop.of(loop.counter(), loop.count(), needed.apply(loop.carried()), body);
        return new Op(smaller, needed.apply(op.operands()), needed.apply(op.results()), op.span());
    }
}
