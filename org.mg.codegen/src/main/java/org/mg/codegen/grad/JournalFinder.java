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

    /** Changes that lead from one of a block's inputs, at this position, to one of its tensors. */
    private record Trail(int input, Journal journal) {}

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
        return trail(loop.body(), loop.carried(), loop.body().yields().get(carry), sizes)
                .filter(trail -> trail.input == carry)
                .map(Trail::journal);
    }

    private Optional<Trail> trail(Block block, List<Tensor> inputs, Tensor last, Map<Symbol, Dim> sizes) {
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
                    || (step.change.orElse(null) instanceof Journal.InCall call
                            && call.body().isReadAfterChange());
            tensor = op.operand(step.operand);
        }
        return inputs.contains(tensor)
                ? Optional.of(new Trail(
                        inputs.indexOf(tensor), new Journal(List.copyOf(changes.reversed()), isReadAfterChange)))
                : Optional.empty();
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

    /** How an op's result comes from its operand at this position. */
    private record Step(int operand, Optional<Journal.Change> change) {}

    private Optional<Step> step(Op op, int result, Map<Symbol, Dim> sizes) {
        return switch (op.kind()) {
            case OpKind.Respell _ -> Optional.of(new Step(0, Optional.empty()));
            case OpKind.Update update -> overwrite(op, update, sizes).map(change -> new Step(0, Optional.of(change)));
            case OpKind.Call call when calls < MAX_CALLS -> call(op, call, result, sizes);
            case OpKind.Loop loop
            when isInvariant(loop.count().substitute(sizes)) ->
                inBody(loop, result, sizes).map(body -> {
                    Dim trips = out.size(SizeOperator.MAX, loop.count().substitute(sizes), Dim.ZERO);
                    return new Step(result, Optional.of(new Journal.InLoop(op, loop.counter(), trips, body)));
                });
            case OpKind.Loop _,
                    OpKind.Call _,
                    OpKind.Reshape _,
                    OpKind.Arithmetic _,
                    OpKind.Constant _,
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
        return trail(callee.body(), callee.parameters(), callee.body().yields().get(result), inside)
                .map(trail -> new Step(trail.input, Optional.of(new Journal.InCall(op, trail.journal))));
    }

    /** Whether the size is the same in every iteration, so that a tape can have it. */
    private boolean isInvariant(Dim size) {
        return size.symbols().noneMatch(symbol -> computed.contains(symbol) || counters.contains(symbol));
    }
}
