package org.mg.codegen.passes;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;

/**
 * Adds a matrix product to its addend as it is computed, so that the product is never a tensor of its own. A sum of
 * products, or a weight's gradient in a loop, is then made in place.
 *
 * <pre>t = a @ b;  u = s + t   =>   u = s;  u += a @ b</pre>
 */
public final class ProductSums {
    private final BlockIndex index;

    private ProductSums(Block block) {
        this.index = new BlockIndex(block);
    }

    public static Program run(Program program) {
        return BlockIndex.transform(
                program, block -> new Block(Each.map(block.ops(), new ProductSums(block)::visit), block.yields()));
    }

    private Op visit(Op op) {
        Op changed = Kernel.loneStage(op)
                .filter(ProductSums::isPlainSum)
                .flatMap(this::joined)
                .map(Kernel::of)
                .orElse(op);
        index.define(changed);
        return changed;
    }

    /** Of two tensors, or of a tensor and the destination. */
    private static boolean isPlainSum(Generic stage) {
        List<Payload.Node<Generic.Source>> nodes = stage.payload().nodes();
        return !stage.reduces()
                && stage.output().isAffine()
                && nodes.size() == 3
                && nodes.getLast() instanceof Payload.Apply<Generic.Source> apply
                && apply.function() == ScalarFunction.ADD
                && stage.reads().size() == (stage.payload().accumulates() ? 1 : 2);
    }

    private Optional<Generic> joined(Generic sum) {
        List<Access> reads = sum.reads();
        if (sum.destination().isPresent()) {
            return sum.payload().accumulates()
                    ? addedTo(sum.destination().get(), reads.getFirst(), sum)
                    : Optional.empty();
        }
        return Stream.of(reads, reads.reversed())
                .filter(pair -> mayOverwrite(pair.getFirst(), sum))
                .flatMap(pair -> addedTo(pair.getFirst().tensor(), pair.getLast(), sum).stream())
                .findFirst();
    }

    /** An elementwise addend is better fused with the sum, and one that is needed later would have to be copied. */
    private boolean mayOverwrite(Access addend, Generic sum) {
        Tensor tensor = addend.tensor();
        return addend.indices().equals(sum.output().indices())
                && tensor.shape().equals(sum.result().shape())
                && index.isReadOnce(tensor)
                && index.producer(tensor)
                        .flatMap(Kernel::loneStage)
                        .filter(stage -> stage.start() instanceof Generic.Unwritten)
                        .isEmpty();
    }

    private Optional<Generic> addedTo(Tensor addend, Access term, Generic sum) {
        return index.soleSource(term.tensor())
                .flatMap(Kernel::loneStage)
                .filter(product -> product.isMatrixProduct()
                        && !term.tensor().equals(addend)
                        && product.start().equals(new Generic.Filled(0))
                        && product.output().equals(term)
                        && product.extents().subList(0, product.parallel()).equals(sum.extents()))
                .map(product -> new Generic(
                        product.extents(),
                        product.parallel(),
                        product.payload(),
                        sum.output(),
                        new Generic.Existing(addend),
                        product.span()));
    }
}
