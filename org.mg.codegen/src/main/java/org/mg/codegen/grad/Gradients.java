package org.mg.codegen.grad;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.codegen.batch.Batching;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.util.Each;

/**
 * Replaces each {@code grad} and each {@code map} by the ops that compute it, the innermost first, since either may hold the other. {@code grad(y, w)} follows the binding {@code w} and not other
 * equal values, so this runs before equal ops are merged.
 */
public final class Gradients {

    private final Flow.Summaries summaries = new Flow.Summaries();
    private final CallRule calls = new CallRule(this);
    private final Map<Func, Func> silenced = new HashMap<>();
    private final Batching batching = new Batching(this::builder);
    private final Recordings recordings = new Recordings();
    /** The functions with a loop that a caller's {@code grad} could record. */
    private final Set<Func> looping = new HashSet<>();

    private final OperationBudget budget;

    private Gradients(OperationBudget budget) {
        this.budget = budget;
    }

    public static Program expand(Program program) {
        return expand(program, new OperationBudget());
    }

    /** All the functions count together, those that are derived too. */
    static Program expand(Program program, OperationBudget budget) {
        Gradients gradients = new Gradients(budget);
        return gradients.recordings.replaceOriginals(program.map(gradients::expand));
    }

    Recordings recordings() {
        return recordings;
    }

    private Func expand(Func function) {
        List<Op> work = new ArrayList<>();
        function.body().walk(op -> {
            if (op.kind() instanceof OpKind.Grad || op.kind() instanceof OpKind.Mapping) {
                work.add(op);
            }
        });
        if (!work.isEmpty()) {
            return new Expander(builder(function.head()), work).function(function);
        }
        function.body().walk(op -> budget.spend(op.span()));
        if (!function.body().isObservable()
                && function.body()
                        .has(op -> op.kind() instanceof OpKind.Loop
                                || (op.kind() instanceof OpKind.Call call && looping.contains(call.callee())))) {
            looping.add(function);
        }
        return function;
    }

    /** For the operands of each {@code grad} by one input, how many derivatives by it are taken in a row from there. */
    private static Map<List<Tensor>, Integer> orders(List<Op> ops) {
        Map<List<Tensor>, Integer> orders = new HashMap<>();
        for (Op op : ops.reversed()) {
            if (op.kind() instanceof OpKind.Grad && op.results().size() == 1) {
                orders.put(op.operands(), 1 + orders.getOrDefault(List.of(op.result(), op.operand(1)), 0));
            }
        }
        return orders;
    }

    Builder builder(Func.Head head) {
        return new Builder(head.element(), head.span(), budget);
    }

    /** The function as a {@link Replay} runs it. */
    Func silent(Func function) {
        Func silent = silenced.get(function);
        if (silent == null) {
            silent = new Replay(this, builder(function.head())).function(function);
            silenced.put(function, silent);
        }
        return silent;
    }

    Flow.Summaries summaries() {
        return summaries;
    }

    CallRule calls() {
        return calls;
    }

    private final class Expander extends Rewriter {
        private static final int MAX_INLINED = 1000;

        private final Map<List<Tensor>, Integer> orders;
        private final boolean differentiates;
        private int inlined;

        Expander(Builder out, List<Op> work) {
            super(out);
            this.orders = orders(work);
            this.differentiates = Each.any(work, op -> op.kind() instanceof OpKind.Grad);
        }

        @Override
        protected void rewrite(Op op) {
            switch (op.kind()) {
                case OpKind.Grad _ -> grad(op);
                case OpKind.Mapping _ -> replace(op, batching.expand(out, copy(op)));
                case OpKind.Call call when differentiates && hasLoopToShare(op, call.callee()) -> expose(op, call);
                default -> super.rewrite(op);
            }
        }

        /** A pullback would run the callee's loops a second time, and equal loops are not merged. */
        private boolean hasLoopToShare(Op op, Func callee) {
            return looping.contains(callee)
                    && callee.head().mayInline()
                    && callee.head().span().file().equals(op.span().file())
                    && inlined + callee.size() <= MAX_INLINED;
        }

        /** Each result stays a binding of its own, even if it is an argument. */
        private void expose(Op op, OpKind.Call call) {
            inlined += call.callee().size();
            List<Tensor> results = inline(op, call, call.callee().body());
            bind(op.results(), Each.map(results, result -> out.add(new OpKind.Respell(), result.shape(), result)));
        }

        /** Each lasting product costs 1 + 2 + 4 + ... ops. They are counted only if there may be too many. */
        private void refuseIfHopeless(Tensor output, Tensor input, int order) {
            double each = Math.scalb(1.0, order) - 1;
            if (order > 1 && each * out.count() > (double) budget.left()) {
                long products = LastingProducts.between(new Flow(out, summaries), input, output);
                budget.expect((long) (each * (double) products), out.span());
            }
        }

        private void grad(Op op) {

            List<Tensor> operands = tensors(op.operands());
            Tensor output = operands.getFirst();
            List<Tensor> inputs = operands.subList(1, operands.size());
            refuseIfHopeless(output, inputs.getFirst(), orders.getOrDefault(op.operands(), 1));
            Backward backward = Backward.at(op.span(), Gradients.this, out, output, inputs);
            backward.add(output, () -> out.fill(1, output.shape()));
            try {
                backward.run();
            } catch (LimitException limit) {
                throw limit.movedTo(op.span());
            }
            out.at(op.span());
            // Each result is a binding of its own, for a later grad.
            bind(
                    op.results(),
                    inputs.stream()
                            .map(input -> out.add(new OpKind.Respell(), input.shape(), backward.adjoint(input)))
                            .toList());
        }
    }
}
