package org.mg.codegen.backend.host;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Aliases;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Each;

/**
 * Decides where each tensor of a function lives, and when its memory is given back.
 *
 * <p>A block owns what it makes, and a loop's body owns the carried tensors too. A branch owns the heap tensors that die in its if. It only borrows parameters, constants
 * and what lies outside it. An update, a loop or a yield takes over a tensor that the block owns and no longer needs,
 * and works on a copy of any other. Small tensors of a static size that stay in their block share an arena, at offsets
 * fixed here; the others come from the heap.
 */
final class BufferPlan {
    private static final double MAX_ARENA_TENSOR = 1 << 17;

    /**
     * @param takesOver for each update's destination, or each of a loop's operands, whether no copy is needed
     * @param released the heap tensors that die with the op
     */
    record Step(Op op, List<Boolean> takesOver, List<Tensor> released, List<PlannedBlock> regions) {}

    /** @param unused heap tensors that the block owns from its start, and never reads */
    record PlannedBlock(List<Tensor> unused, List<Step> steps, List<Tensor> yields, List<Boolean> handsOver) {}

    private final boolean usesArena;
    private final Aliases aliases;
    private final Arena arena = new Arena();
    private final Map<Tensor, Long> offsets = new HashMap<>();
    private final PlannedBlock body;

    BufferPlan(Func function, boolean usesArena) {
        this.usesArena = usesArena;
        this.aliases = new Aliases(function);
        this.body = new BlockPlanner(function.body()).plan(List.of());
    }

    PlannedBlock body() {
        return body;
    }

    long arenaSize() {
        return arena.size();
    }

    Optional<Long> arenaOffset(Tensor tensor) {
        return Optional.ofNullable(offsets.get(tensor));
    }

    private final class BlockPlanner {
        private final Block block;
        private final Map<Tensor, Integer> lastUse = new HashMap<>();
        private final Set<Tensor> leaving = new HashSet<>();
        private final Set<Tensor> owned = new HashSet<>();

        BlockPlanner(Block block) {
            this.block = block;
            for (Tensor result : roots(block.yields())) {
                lastUse.put(result, Integer.MAX_VALUE);
                leaving.add(result);
            }
            for (int position = block.ops().size() - 1; position >= 0; position--) {
                Op op = block.ops().get(position);
                for (Tensor input : op.inputs()) {
                    lastUse.putIfAbsent(aliases.root(input), position);
                }
                if (op.kind() instanceof OpKind.Repeat || Each.any(op.results(), leaving::contains)) {
                    leaving.addAll(roots(op.overwritten()));
                }
            }
        }

        PlannedBlock plan(List<Tensor> carried) {
            owned.addAll(carried);
            List<Tensor> unused = release(carried, -1);
            List<Step> steps = new ArrayList<>();
            for (Op op : block.ops()) {
                steps.add(step(op, steps.size()));
            }
            List<Boolean> handsOver =
                    roots(block.yields()).stream().map(owned::remove).toList();
            return new PlannedBlock(unused, steps, block.yields(), handsOver);
        }

        private Step step(Op op, int position) {
            List<Tensor> overwritten = roots(op.overwritten());
            boolean branches = op.kind() instanceof OpKind.If;
            List<Tensor> read = overwritten.isEmpty() || branches ? List.of() : roots(readWhileRunning(op));
            List<Boolean> takesOver = overwritten.stream()
                    .map(tensor -> diesAt(tensor, position)
                            && !read.contains(tensor)
                            && !(branches && offsets.containsKey(tensor))
                            && owned.remove(tensor))
                    .toList();
            if (!(op.kind() instanceof OpKind.Alias || op.kind() instanceof OpKind.Given)) {
                owned.addAll(op.results());
            }
            Map<Tensor, Tensor> inPlace = inPlace(op, takesOver);
            if (op.kind() instanceof Kernel || op.kind() instanceof OpKind.Empty) {
                op.results().stream()
                        .filter(result -> !inPlace.containsKey(result))
                        .forEach(this::place);
            }
            inPlace.forEach((result, destination) ->
                    arenaOffset(aliases.root(destination)).ifPresent(offset -> offsets.put(result, offset)));
            List<Tensor> taken = Each.select(overwritten, Each.positions(takesOver, Boolean::booleanValue));
            List<PlannedBlock> inner = Each.map(
                    op.kind().regions(),
                    region -> new BlockPlanner(region.block()).plan(branches ? taken : region.parameters()));
            List<Tensor> touched = new ArrayList<>(roots(op.inputs()));
            touched.addAll(op.results());
            return new Step(op, takesOver, release(touched, position), inner);
        }

        private void place(Tensor tensor) {
            if (usesArena
                    && tensor.shape().isStatic()
                    && tensor.shape().staticCount() <= MAX_ARENA_TENSOR
                    && !leaving.contains(tensor)) {
                offsets.put(tensor, arena.allocate((long) tensor.shape().staticCount()));
            }
        }

        /** Gives up the candidates that are not used after this position, and lists those on the heap. */
        private List<Tensor> release(List<Tensor> candidates, int position) {
            List<Tensor> onHeap = new ArrayList<>();
            for (Tensor tensor : candidates) {
                if (diesAt(tensor, position) && owned.remove(tensor)) {
                    arenaOffset(tensor)
                            .ifPresentOrElse(
                                    offset -> arena.free(
                                            offset, (long) tensor.shape().staticCount()),
                                    () -> onHeap.add(tensor));
                }
            }
            return onHeap;
        }

        private boolean diesAt(Tensor tensor, int position) {
            return lastUse.getOrDefault(tensor, -1) <= position;
        }
    }

    /** A kernel's results that take over the memory of their destinations, and those destinations. */
    static Map<Tensor, Tensor> inPlace(Op op, List<Boolean> takesOver) {
        Map<Tensor, Tensor> destinations = new LinkedHashMap<>();
        if (op.kind() instanceof Kernel kernel) {
            Each.select(kernel.updates(), Each.positions(takesOver, Boolean::booleanValue))
                    .forEach(stage ->
                            destinations.put(stage.result(), stage.destination().orElseThrow()));
        }
        return destinations;
    }

    private List<Tensor> roots(List<Tensor> tensors) {
        return Lists.transform(tensors, aliases::root);
    }

    private static List<Tensor> readWhileRunning(Op op) {
        if (op.kind() instanceof OpKind.Control) {
            return op.captured();
        }
        return ((Kernel) op.kind())
                .stages().stream()
                        .flatMap(stage -> Stream.concat(stage.reads().stream(), stage.indexReads().stream()))
                        .map(Access::tensor)
                        .toList();
    }
}
