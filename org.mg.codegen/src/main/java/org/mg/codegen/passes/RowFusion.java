package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Target;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/**
 * Joins a reduction along rows with the ops around it that work row by row too. The kernel finishes one row before
 * it starts the next, so the row stays in cache, and tensors that only the kernel reads shrink to one row.
 *
 * <pre>m = row_max(a);  e = exp(a - m);  s = row_sum(e);  p = e / s   =>   one kernel</pre>
 */
public final class RowFusion {
    private static final int MAX_STAGES = 12;

    private final RowRule rule;
    private final Equalities equalities;
    private final Block block;
    private final BlockIndex index;
    private final List<Op> ops = new ArrayList<>();
    private final SequencedMap<Tensor, Generic> group = new LinkedHashMap<>();
    private List<Dim> rows = List.of();

    private RowFusion(RowRule rule, Equalities equalities, Block block) {
        this.block = block;
        this.index = new BlockIndex(block);
        this.rule = rule;
        this.equalities = equalities;
    }

    public static Program run(Program program, Target target) {
        RowRule rule = switch (target) {
            case Cpu _ -> new CpuRows();
            case Gpu _ -> new GpuRows();
        };
        return program.map(function -> function.with(new RowFusion(rule, new Equalities(), function.body()).fuse()));
    }

    private Block fuse() {
        block.ops().forEach(this::visit);
        close();
        return new Block(ops, block.yields());
    }

    private void visit(Op op) {
        equalities.learn(op);
        Generic stage = Kernel.loneStage(op).orElse(null);
        boolean needsGroup = Each.any(op.inputs(), group::containsKey);
        if (stage != null && needsGroup && canJoin(stage)) {
            group.put(stage.result(), stage);
        } else if (stage != null && rule.opens(stage).isPresent()) {
            close();
            rows = stage.extents().subList(0, rule.opens(stage).getAsInt());
            group.put(stage.result(), stage);
        } else if (op.kind() instanceof OpKind.Control) {
            close();
            ops.add(op.mapBodies(body -> new RowFusion(rule, equalities.nested(), body).fuse()));
        } else {
            // What the group does not feed can go ahead of it, unless it may overwrite what the group reads.
            if (needsGroup || (stage != null && stage.destination().isPresent())) {
                close();
            }
            ops.add(op);
        }
    }

    private boolean canJoin(Generic stage) {
        return group.size() < MAX_STAGES
                && stage.parallel() >= rows.size()
                && IntStream.range(0, rows.size())
                        .allMatch(loop -> equalities
                                .simplify(rows.get(loop))
                                .equals(equalities.simplify(stage.extents().get(loop))))
                && rule.admits(List.copyOf(group.values()), rows.size(), stage, equalities)
                && Stream.concat(stage.reads().stream(), stage.indexReads().stream())
                        .allMatch(this::staysInItsRow);
    }

    private boolean staysInItsRow(Access read) {
        Generic writer = group.get(read.tensor());
        return writer == null || rule.mayRead(read, writer, rows.size());
    }

    private void close() {
        List<Generic> stages = List.copyOf(group.values());
        if (Each.any(stages, Generic::reduces)) {
            ops.add(index.kernel(stages, rows.size()));
        } else {
            stages.forEach(stage -> ops.add(Kernel.of(stage)));
        }
        group.clear();
    }
}
