package org.mg.codegen.passes;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Writes out a reduction over a few terms, such as a point's three coordinates. It is then elementwise, so that vectors
 * run across many of them, and it can go into its reader.
 */
public final class ShortReductions {
    private static final double MAX_TERMS = 4;
    private static final double MAX_NODES = 96;

    private ShortReductions() {}

    public static Program run(Program program) {
        return program.map(function -> function.body().has(op -> match(op).isPresent())
                ? ProducerFusion.run(function.with(unroll(function.body())), new ProducerFusion.Policy(false, false))
                : function);
    }

    private static Block unroll(Block block) {
        List<Op> ops = Each.map(
                block.ops(),
                op -> match(op).map(ShortReductions::unrolled).map(Kernel::of).orElse(op));
        return new Block(ops, block.yields()).mapBodies(ShortReductions::unroll);
    }

    private static Optional<Generic> match(Op op) {
        return Kernel.loneStage(op).filter(stage -> {
            Shape terms = terms(stage);
            return stage.reduces()
                    && stage.start() instanceof Generic.Filled
                    && terms.isStatic()
                    && terms.staticCount() > 0
                    && terms.staticCount()
                            <= Math.min(
                                    MAX_TERMS,
                                    MAX_NODES / stage.payload().nodes().size())
                    && !stage.isMatrixProduct();
        });
    }

    private static Shape terms(Generic stage) {
        return new Shape(stage.extents()).drop(stage.parallel());
    }

    /** The terms come in ascending order. */
    private static Generic unrolled(Generic stage) {
        List<List<Index.Affine>> counters = IntStream.range(0, stage.extents().size())
                .mapToObj(loop -> loop < stage.parallel()
                        ? List.of(Index.Affine.along(loop))
                        : LongStream.range(0, stage.extents().get(loop).value())
                                .mapToObj(term -> Index.Affine.fixed(Dim.of(term)))
                                .toList())
                .toList();
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        int total = payload.leaf(new Generic.Literal(((Generic.Filled) stage.start()).value()));
        for (List<Index.Affine> point : Lists.cartesianProduct(counters)) {
            int before = total;
            total = payload.include(stage.payload(), source -> payload.leaf(source.through(point)), () -> before);
        }
        return new Generic(
                stage.extents().subList(0, stage.parallel()),
                stage.parallel(),
                payload.build(total),
                stage.output(),
                new Generic.Unwritten(),
                stage.span());
    }
}
