package org.mg.codegen.ir.verify;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/** The contract of the structured op, and of a kernel of several. */
final class KernelRules {
    private KernelRules() {}

    static void check(Op op, Kernel kernel) {
        Set<Tensor> available = new HashSet<>(op.operands());
        for (Generic stage : kernel.stages()) {
            checkState(available.containsAll(stage.inputs()), "a stage reads a tensor that is not an operand");
            checkState(kernel.shared() <= stage.parallel(), "a shared loop is not parallel");
            check(stage);
            available.add(stage.result());
        }
        checkState(
                Lists.transform(kernel.stages(), Generic::result).containsAll(op.results()),
                "no stage writes a result");
    }

    private static void check(Generic stage) {
        Stream.of(stage.reads(), stage.indexReads(), List.of(stage.output()))
                .flatMap(List::stream)
                .forEach(access -> requireInBounds(access, stage.extents()));
        for (int loop = 0; loop < stage.parallel(); loop++) {
            int parallel = loop;
            checkState(
                    stage.output().indices().stream()
                            .anyMatch(index -> index instanceof Index.Affine && index.uses(parallel)),
                    "loop %s is parallel, but does not index the destination",
                    loop);
        }
        checkState(
                !Each.any(stage.output().indices(), index -> index instanceof Index.Affine affine && affine.isWindow()),
                "an index of the destination follows several loops");
        boolean accumulates = stage.payload().accumulates();
        checkState(accumulates || !stage.reduces(), "a reduction ignores its accumulator");
        checkState(!accumulates || !(stage.start() instanceof Generic.Unwritten), "a reduction starts from no fill");
        stage.destination()
                .ifPresent(destination -> checkState(
                        destination.shape().equals(stage.result().shape()),
                        "the destination's shape is not the result's"));

        List<Payload.Node<Generic.Source>> nodes = stage.payload().nodes();
        for (int position = 0; position < nodes.size(); position++) {
            if (nodes.get(position) instanceof Payload.Apply<Generic.Source> apply) {
                checkState(
                        apply.operands().size() == apply.function().arity(),
                        "%s has the wrong number of operands",
                        apply.function());
                checkState(Collections.max(apply.operands()) < position, "a payload uses a value before it is defined");
            }
        }
    }

    /** As far as static sizes tell. */
    static void requireInBounds(Access access, List<Dim> extents) {
        checkState(
                access.indices().size() == access.tensor().rank(), "an indexing map does not fit its operand's rank");
        boolean runs = extents.stream().noneMatch(extent -> extent.is(0));
        for (int axis = 0; axis < access.tensor().rank(); axis++) {
            if (access.indices().get(axis) instanceof Index.Affine index) {
                checkState(
                        !Each.any(index.terms(), term -> term.loop() >= extents.size()),
                        "an indexing map names a loop that does not exist");
                Dim size = access.tensor().dim(axis);
                if (runs
                        && size.isStatic()
                        && index.offset().isStatic()
                        && !Each.any(
                                index.terms(), term -> !extents.get(term.loop()).isStatic())) {
                    long first = index.offset().value();
                    long last = first;
                    for (Index.Term term : index.terms()) {
                        long reach = (extents.get(term.loop()).value() - 1) * term.stride();
                        first += Math.min(reach, 0);
                        last += Math.max(reach, 0);
                    }
                    checkState(
                            first >= 0 && last < size.value(),
                            "an access leaves shape %s",
                            access.tensor().shape());
                }
            }
        }
    }
}
