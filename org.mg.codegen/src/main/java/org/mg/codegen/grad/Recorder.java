package org.mg.codegen.grad;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Replays a loop's body, and saves what its {@link Journal}s need just before each change. */
final class Recorder extends Replay {
    private final boolean isFirstRun;
    private IdentityHashMap<Op, List<Journal.Change>> awaited = new IdentityHashMap<>();
    private final IdentityHashMap<Journal.Change, List<Tensor>> saved = new IdentityHashMap<>();

    /** @param isFirstRun whether the copy may take the place of the original, and so must do all that that does */
    Recorder(Gradients gradients, Builder out, boolean isFirstRun) {
        super(gradients, out);
        this.isFirstRun = isFirstRun;
    }

    /** One iteration. Its rows are the journals' entries. */
    Tapes.Iteration iteration(OpKind.Loop loop, List<Tensor> carried, List<Journal> journals) {
        List<Tensor> next = awaiting(journals, () -> body(loop.region(), carried));
        return new Tapes.Iteration(
                next,
                journals.stream().flatMap(journal -> entries(journal).stream()).toList());
    }

    private List<Tensor> awaiting(List<Journal> journals, Supplier<List<Tensor>> replay) {
        IdentityHashMap<Op, List<Journal.Change>> outer = awaited;
        awaited = new IdentityHashMap<>();
        journals.stream()
                .flatMap(journal -> journal.changes().stream())
                .forEach(change -> awaited.computeIfAbsent(change.op(), _ -> new ArrayList<>())
                        .add(change));
        List<Tensor> results = replay.get();
        awaited = outer;
        return results;
    }

    private List<Tensor> entries(Journal journal) {
        return journal.changes().stream()
                .flatMap(change -> requireNonNull(saved.get(change)).stream())
                .toList();
    }

    @Override
    protected void rewrite(Op op) {
        List<Journal.Change> changes = awaited.getOrDefault(op, List.of());
        if (isFirstRun && op.kind() instanceof OpKind.CheckWhole) {
            out.add(copy(op));
            return;
        } else if (changes.isEmpty()) {
            super.rewrite(op);
            return;
        }
        switch (changes.getFirst()) {
            case Journal.Overwrite _ ->
                overwrite(
                        op, Each.only(Journal.Overwrite.class, changes.stream()).toList());
            case Journal.InCall _ ->
                call(op, Each.only(Journal.InCall.class, changes.stream()).toList());
            case Journal.InBranch _ ->
                branch(op, Each.only(Journal.InBranch.class, changes.stream()).toList());
            case Journal.InLoop _ ->
                loop(op, Each.only(Journal.InLoop.class, changes.stream()).toList());
        }
    }

    private void overwrite(Op op, List<Journal.Overwrite> changes) {
        Op update = copy(op);
        List<Index.Affine> indices = ((OpKind.Update) update.kind()).indices();
        Tensor part = out.view(update.operand(0), indices, update.operand(1).shape());
        for (Journal.Overwrite change : changes) {
            List<Tensor> offsets = Each.map(
                    change.computedAxes(),
                    axis -> out.fromSize(indices.get(axis).offset()));
            saved.put(change, Each.concat(List.of(part), offsets));
        }
        out.add(update);
        bind(op.results(), update.results());
    }

    private void call(Op op, List<Journal.InCall> changes) {
        OpKind.Call call = (OpKind.Call) op.kind();
        awaiting(
                Each.map(changes, Journal.InCall::body),
                () -> inline(op, call, call.callee().body()));
        changes.forEach(change -> saved.put(change, entries(change.body())));
    }

    private void loop(Op op, List<Journal.InLoop> changes) {
        OpKind.Loop loop = (OpKind.Loop) op.kind();
        List<Journal> bodies = Each.map(changes, Journal.InLoop::body);
        List<Shape> rows =
                bodies.stream().flatMap(body -> body.entries().stream()).toList();
        Tapes.Recording recording = Tapes.record(
                out,
                rename(loop.counter()),
                changes.getFirst().trips(),
                loop.counting().filter(_ -> isFirstRun).map(counting -> counting.map(this::size)),
                tensors(op.operands()),
                rows,
                carried -> iteration(loop, carried, bodies));
        bind(op.results(), recording.results());
        Iterator<Tensor> tapes = recording.tapes().iterator();
        changes.forEach(change -> saved.put(change, Each.map(change.entries(), _ -> tapes.next())));
    }

    /** The if also yields the entries of both branches. Those of the branch that is not taken are zeros. */
    private void branch(Op op, List<Journal.InBranch> changes) {
        OpKind.If choice = (OpKind.If) op.kind();
        IntFunction<Supplier<List<Tensor>>> arm = taken -> () -> {
            List<Journal> journals = Each.map(changes, change -> change.arms().get(taken));
            List<Tensor> yields = new ArrayList<>(
                    awaiting(journals, () -> block(choice.regions().get(taken).block())));
            for (Journal.InBranch change : changes) {
                yields.add(out.number(1 - taken));
                for (int side = 0; side < 2; side++) {
                    Journal journal = change.arms().get(side);
                    yields.addAll(
                            side == taken
                                    ? Streams.zip(entries(journal).stream(), journal.entries().stream(), out::respell)
                                            .toList()
                                    : Each.map(journal.entries(), shape -> out.fill(0, shape)));
                }
            }
            return yields;
        };
        List<Tensor> results = out.branch(size(choice.condition()), arm.apply(0), arm.apply(1));
        replace(op, results);
        Iterator<Tensor> rest = results.listIterator(op.results().size());
        changes.forEach(change -> saved.put(change, Each.map(change.entries(), _ -> rest.next())));
    }
}
