package org.mg.codegen.grad;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * The derivative of the output with respect to one tensor.
 *
 * <p>Around a loop it may be known only at run time whether any path leads from the tensor to the output. Where none
 * does the value is 0, but not a 0 to multiply by: an infinite slope behind it would make that a NaN.
 *
 * @param reached a rank-0 tensor that is 0 where there is no path; empty if there always is one
 */
record Adjoint(Tensor value, Optional<Tensor> reached) {
    static Adjoint certain(Tensor value) {
        return new Adjoint(value, Optional.empty());
    }

    static Adjoint none(Builder out, Shape shape) {
        return new Adjoint(out.fill(0, shape), Optional.of(out.number(0)));
    }

    boolean isCertain() {
        return reached.isEmpty();
    }

    /** An adjoint that only moves or sums this one's elements. */
    Adjoint moved(Tensor result) {
        return new Adjoint(result, reached);
    }

    /** An adjoint that has this one as a factor. */
    Adjoint scaled(Builder out, Tensor product) {
        return moved(reached.map(flag -> gate(out, flag, product)).orElse(product));
    }

    /** The adjoint of what stands behind a gate. */
    Adjoint through(Builder out, Tensor flag) {
        return new Adjoint(
                gate(out, flag, value),
                Optional.of(reached.map(own -> out.apply(ScalarFunction.MINIMUM, own, flag))
                        .orElse(flag)));
    }

    private static Tensor gate(Builder out, Tensor flag, Tensor tensor) {
        return out.add(new OpKind.Gate(), tensor.shape(), flag, tensor);
    }

    /** The adjoint with this value, which is the sum of this one and the other. */
    Adjoint with(Builder out, Adjoint other, Tensor sum) {
        return new Adjoint(
                sum,
                reached.flatMap(
                        a -> other.reached.map(b -> a.equals(b) ? a : out.apply(ScalarFunction.MAXIMUM, a, b))));
    }

    /** As the operands or results of a call or a loop: the values, then the flags of those that are not to be certain. */
    static List<Tensor> flatten(Builder out, List<Adjoint> adjoints, List<Boolean> certain) {
        List<Tensor> tensors = new ArrayList<>(Each.map(adjoints, Adjoint::value));
        for (int i = 0; i < adjoints.size(); i++) {
            if (!certain.get(i)) {
                tensors.add(adjoints.get(i).reached.orElseGet(() -> out.number(1)));
            }
        }
        return tensors;
    }

    static List<Adjoint> unflatten(List<Tensor> tensors, List<Boolean> certain) {
        Iterator<Tensor> flags = tensors.listIterator(certain.size());
        List<Adjoint> adjoints = new ArrayList<>();
        for (int i = 0; i < certain.size(); i++) {
            adjoints.add(new Adjoint(tensors.get(i), certain.get(i) ? Optional.empty() : Optional.of(flags.next())));
        }
        return adjoints;
    }
}
