package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.KnownNumbers;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Gives a run of elementwise kernels one launch on a GPU, such as the updates of all of a model's tensors. Each thread takes the
 * same position in each of them, so one may read another's result only at its own point, and finds it in a register.
 *
 * <pre>m = 0.9 * m + g;  w = w - m;  b = b - h   =>   one kernel</pre>
 */
public final class ElementwiseBatching {
    private static final int MAX_STAGES = 32;
    /** A kernel's parameters may take 4 KB. */
    private static final int MAX_PARAMETERS = 480;
    /** Larger tensors that lie across their result are better turned by a kernel of their own. */
    private static final long MAX_TRANSPOSED = 1 << 10;

    private final BlockIndex index;
    private final Set<Tensor> forHost;
    private final List<Op> ops = new ArrayList<>();
    /** Kernels are held back until something needs one of them. */
    private final SequencedMap<Tensor, Generic> held = new LinkedHashMap<>();

    private ElementwiseBatching(Block block, Set<Tensor> forHost) {
        this.index = new BlockIndex(block);
        this.forHost = forHost;
    }

    public static Program run(Program program) {
        return program.map(function -> function.with(batch(function.body(), KnownNumbers.forEffects(function.body()))));
    }

    private static Block batch(Block block, Set<Tensor> forHost) {
        ElementwiseBatching pass = new ElementwiseBatching(block, forHost);
        block.ops().forEach(pass::visit);
        pass.launchAll();
        return new Block(pass.ops, block.yields()).mapBodies(body -> batch(body, forHost));
    }

    private void visit(Op op) {
        Generic stage = Kernel.loneStage(op).filter(this::suits).orElse(null);

        boolean waits = op.kind() instanceof OpKind.Control
                || Each.any(
                        op.overwritten(),
                        tensor -> Each.any(heldStages(), other -> other.inputs().contains(tensor)))
                || (stage == null ? Each.any(op.inputs(), held::containsKey) : !fitsWith(stage));
        if (waits) {
            launchAll();
        }
        if (stage == null) {
            ops.add(op);
            return;
        }
        List<Generic> needed =
                heldStages().stream().filter(other -> needsWhole(stage, other)).toList();
        launch(needed.stream().allMatch(this::isReady) ? needed : heldStages());
        held.put(stage.result(), stage);
    }

    private boolean suits(Generic stage) {
        Shape loops = new Shape(stage.extents());
        return !stage.reduces()
                && !forHost.contains(stage.result())
                && ((loops.isStatic() && loops.staticCount() <= MAX_TRANSPOSED) || RowRule.walksAlongMemory(stage));
    }

    /** At worst each number is a parameter, and each access has a descriptor. */
    private boolean fitsWith(Generic stage) {
        int parameters = Stream.concat(held.values().stream(), Stream.of(stage))
                .flatMap(each -> Stream.concat(
                        each.payload().leaves().stream(),
                        Each.concat(each.indexReads(), List.of(each.output())).stream()
                                .map(Generic.Read::new)))
                .distinct()
                .mapToInt(source -> source instanceof Generic.Read(Access access)
                        ? 3 + 2 * access.tensor().rank()
                        : 1)
                .sum();
        return held.size() < MAX_STAGES && parameters <= MAX_PARAMETERS;
    }

    /** Whether the reader needs more of the writer's result than the element of its own thread. */
    private static boolean needsWhole(Generic reader, Generic writer) {
        Tensor result = writer.result();
        return reader.inputs().contains(result)
                && (writer.destination().isPresent()
                        || !writer.extents().equals(reader.extents())
                        || reader.destination().equals(Optional.of(result))
                        || Each.any(reader.indexReads(), read -> read.tensor().equals(result))
                        || Each.any(
                                reader.reads(), read -> read.tensor().equals(result) && !read.equals(writer.output())));
    }

    private boolean isReady(Generic stage) {
        return Collections.disjoint(stage.inputs(), held.keySet());
    }

    private List<Generic> heldStages() {
        return List.copyOf(held.values());
    }

    private void launchAll() {
        launch(heldStages());
    }

    private void launch(List<Generic> stages) {
        if (!stages.isEmpty()) {
            ops.add(index.kernel(stages, 0));
        }
        stages.forEach(stage -> held.remove(stage.result()));
    }
}
