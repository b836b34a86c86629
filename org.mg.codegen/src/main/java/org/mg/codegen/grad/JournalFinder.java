package org.mg.codegen.grad;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Finds a carried tensor's {@link Journal}, by following its next value back to the start of the iteration. */
final class JournalFinder {
    /** Defs that call each other twice make more changes than can be listed. */
    private static final int MAX_CALLS = 256;

    private final Builder out;
    private final Map<Block, Contents> contents = new HashMap<>();

    /** The symbols that get their values inside the loop, apart from counters. */
    private final Set<Symbol> computed = new HashSet<>();

    private final Set<Symbol> counters = new HashSet<>();
    private int calls;

    private record Contents(Map<Tensor, Op> producers, Multiset<Tensor> reads) {}

    /** Changes that lead from a tensor that a block is given, or sees, to one of its own. */
    private record Trail(Tensor start, Journal journal) {}

    /** @param out gets the ops that work out the counts of inner loops */
    JournalFinder(Builder out) {
        this.out = out;
    }

    /** None if the iteration makes a new tensor, or if the journal is no smaller than the tensor. */
    Optional<Journal> find(OpKind.Loop loop, int carry) {
        Dim whole = loop.carried().get(carry).shape().count();
        return inBody(loop, carry, Map.of()).filter(journal -> isSmaller(journal, whole));
    }

    /** Where sizes are not known, a polynomial of a lower degree counts as smaller. */
    private static boolean isSmaller(Journal journal, Dim whole) {
        List<Shape> entries = journal.entries();
        ToIntFunction<Shape> degree =
                shape -> shape.dims().stream().mapToInt(Dim::degree).sum();
        return whole.isStatic()
                ? entries.stream().allMatch(Shape::isStatic)
                        && entries.stream().mapToDouble(Shape::staticCount).sum() < (double) whole.value()
                : entries.stream().allMatch(entry -> degree.applyAsInt(entry) < whole.degree());
    }

    /** @param sizes spells a callee's symbols in those of the loop's own function */
    private Optional<Journal> inBody(OpKind.Loop loop, int carry, Map<Symbol, Dim> sizes) {
        counters.add(loop.counter());
        return trail(loop.body(), carry, sizes)
                .filter(trail -> trail.start.equals(loop.carried().get(carry)))
                .map(Trail::journal);
    }

    private Optional<Trail> trail(Block block, int result, Map<Symbol, Dim> sizes) {
        Tensor last = block.yields().get(result);
        Contents index = contents.computeIfAbsent(block, this::index);
        List<Journal.Change> changes = new ArrayList<>();
        Tensor tensor = last;
        boolean isReadAfterChange = false;
        for (Op op = index.producers.get(tensor); op != null; op = index.producers.get(tensor)) {
            Step step = step(op, op.results().indexOf(tensor), sizes).orElse(null);
            if (step == null) {
                return Optional.empty();
            }
            step.change.filter(change -> !change.entries().isEmpty()).ifPresent(changes::add);
            isReadAfterChange |= index.reads.count(tensor) > (tensor.equals(last) ? 0 : 1)
                    || step.change.filter(JournalFinder::readsAfterChange).isPresent();
            tensor = step.source;
        }
        return Optional.of(new Trail(tensor, new Journal(List.copyOf(changes.reversed()), isReadAfterChange)));
    }

    private static boolean readsAfterChange(Journal.Change change) {
        return switch (change) {
            case Journal.InCall call -> call.body().isReadAfterChange();
            case Journal.InBranch branch -> Each.any(branch.arms(), Journal::isReadAfterChange);
            case Journal.Overwrite _, Journal.InLoop _ -> false;
        };
    }

    private Contents index(Block block) {
        Contents index = new Contents(new HashMap<>(), HashMultiset.create());
        for (Op op : block.ops()) {
            computed.addAll(op.kind().defines());
            op.results().forEach(result -> index.producers.put(result, op));
            index.reads.addAll(op.inputs());
        }
        return index;
    }

    /** How an op's result comes from one of its inputs. */
    private record Step(Tensor source, Optional<Journal.Change> change) {}

    private Optional<Step> step(Op op, int result, Map<Symbol, Dim> sizes) {
        return switch (op.kind()) {
            case OpKind.Respell _ -> Optional.of(new Step(op.operand(0), Optional.empty()));
            case OpKind.Update update ->
                overwrite(op, update, sizes).map(change -> new Step(op.operand(0), Optional.of(change)));
            case OpKind.Call call when calls < MAX_CALLS -> call(op, call, result, sizes);
            case OpKind.Loop loop
            when isInvariant(loop.count().substitute(sizes)) ->
                inBody(loop, result, sizes).map(body -> {
                    Dim trips = out.size(SizeOperator.MAX, loop.count().substitute(sizes), Dim.ZERO);
                    return new Step(
                            op.operand(result), Optional.of(new Journal.InLoop(op, loop.counter(), trips, body)));
                });
            case OpKind.If choice -> branch(op, choice, result, sizes);
            case OpKind.Repeat _,
                    OpKind.Mapping _,
                    OpKind.Call _,
                    OpKind.Apply _,
                    OpKind.Reshape _,
                    OpKind.Arithmetic _,
                    OpKind.Given _,
                    OpKind.Empty _,
                    OpKind.Effect _,
                    Kernel _ -> Optional.empty();
        };
    }

    private Optional<Journal.Change> overwrite(Op op, OpKind.Update update, Map<Symbol, Dim> sizes) {
        Shape part = op.operand(1).shape().map(dim -> dim.substitute(sizes));
        List<Index.Affine> indices = Index.Affine.mapOffsets(update.indices(), offset -> offset.substitute(sizes));
        boolean writesEachOnce = part.axes().stream().allMatch(axis -> Each.any(indices, index -> index.uses(axis)));
        return writesEachOnce && part.dims().stream().allMatch(this::isInvariant)
                ? Optional.of(new Journal.Overwrite(
                        op,
                        indices,
                        part,
                        Each.positions(
                                indices, index -> index.offset().symbols().anyMatch(computed::contains))))
                : Optional.empty();
    }

    private Optional<Step> call(Op op, OpKind.Call call, int result, Map<Symbol, Dim> sizes) {
        calls++;
        Func callee = call.callee();
        Map<Symbol, Dim> inside = new HashMap<>();
        Streams.forEachPair(
                callee.head().sizes().stream(),
                call.sizes().stream(),
                (symbol, size) -> inside.put(symbol, size.substitute(sizes)));
        return trail(callee.body(), result, inside)
                .map(trail -> new Step(
                        op.operand(callee.parameters().indexOf(trail.start)),
                        Optional.of(new Journal.InCall(op, trail.journal))));
    }

    /** Both branches must start from one tensor. */
    private Optional<Step> branch(Op op, OpKind.If choice, int result, Map<Symbol, Dim> sizes) {
        return trail(choice.regions().getFirst().block(), result, sizes)
                .flatMap(then -> trail(choice.regions().getLast().block(), result, sizes)
                        .filter(otherwise -> otherwise.start.equals(then.start))
                        .map(otherwise -> new Step(
                                then.start,
                                Optional.of(new Journal.InBranch(op, List.of(then.journal, otherwise.journal))))));
    }

    /** Whether the size is the same in every iteration, so that a tape can have it. */
    private boolean isInvariant(Dim size) {
        return size.symbols().noneMatch(symbol -> computed.contains(symbol) || counters.contains(symbol));
    }
}
