package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Writes matrix arithmetic for {@link AlgorithmRules}. Matrices are the last two axes, and products have a strong zero. */
record Matrices(Builder out) {
    Tensor transposed(Tensor a) {
        List<Integer> axes = new ArrayList<>(a.shape().axes());
        Collections.swap(axes, a.rank() - 2, a.rank() - 1);
        return out.view(a, Index.Affine.along(axes), a.shape().select(axes));
    }

    Tensor product(Tensor a, Tensor b) {
        int row = a.rank() - 2;
        int column = row + 1;
        int inner = row + 2;
        List<Integer> batch = a.shape().take(row).axes();
        return out.contract(
                List.of(a, b),
                new OpKind.Contract(
                        List.of(Each.concat(batch, List.of(row, inner)), Each.concat(batch, List.of(inner, column))),
                        a.shape().axes(),
                        true));
    }

    Tensor plus(Tensor a, Tensor b) {
        return out.apply(ADD, a, b);
    }

    Tensor minus(Tensor a, Tensor b) {
        return out.apply(SUB, a, b);
    }

    /** The mean of a matrix and its transpose. */
    Tensor symmetric(Tensor a) {
        return out.apply(MUL, plus(a, transposed(a)), out.number(0.5));
    }

    /** 1 where the row's number and the column's are so related, in a shape that stretches to that of {@code a}. */
    Tensor mask(ScalarFunction relation, Tensor a) {
        Shape shape =
                a.shape().take(a.rank() - 2).map(_ -> Dim.ONE).concat(a.shape().drop(a.rank() - 2));
        return out.apply(relation, out.iota(a.rank() - 2, shape), out.iota(a.rank() - 1, shape));
    }

    /** The elements of {@code a} under the {@link #mask}, and those of the other elsewhere. */
    Tensor where(ScalarFunction relation, Tensor a, Tensor otherwise) {
        return out.apply(WHERE, mask(relation, a), a, otherwise);
    }

    Tensor asRow(Tensor vector) {
        return out.reshape(
                vector,
                vector.shape().take(vector.rank() - 1).concat(Shape.of(Dim.ONE, vector.dim(vector.rank() - 1))));
    }

    Tensor asColumn(Tensor vector) {
        return out.reshape(vector, vector.shape().concat(Shape.of(Dim.ONE)));
    }

    /** With 1s after its axes, so that one value for each matrix or vector stretches over all of that. */
    Tensor spread(Tensor values, int rank) {
        return out.reshape(
                values, values.shape().concat(new Shape(Collections.nCopies(rank - values.rank(), Dim.ONE))));
    }
}
