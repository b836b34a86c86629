package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.GE;
import static org.mg.dsl.program.ScalarFunction.GT;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.STRONG_DIV;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;

import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;

/** The adjoint of a matrix, from those of its factors. */
final class FactorRules {
    private final Backward backward;
    private final Builder out;
    private final Op op;
    private final Matrices m;

    FactorRules(Backward backward, Op op) {
        this.backward = backward;
        this.out = backward.out();
        this.op = op;
        this.m = new Matrices(out);
    }

    private Tensor factor(int index) {
        return op.results().get(index);
    }

    private Tensor adjoint(int index) {
        return backward.adjoint(factor(index));
    }

    private Tensor solveUpper(Tensor upper, Tensor sides) {
        return out.run(Algorithm.SOLVE_UPPER, List.of(upper, sides)).getFirst();
    }

    /** {@code l^-T half(l^T g) l^-1}, where {@code half} keeps the lower triangle and half of the diagonal. */
    Tensor cholesky() {
        Tensor upper = m.transposed(factor(0));
        Tensor both = m.product(upper, adjoint(0));
        Tensor half = m.where(GT, both, m.where(EQ, out.apply(MUL, both, out.number(0.5)), out.number(0)));
        return m.symmetric(solveUpper(upper, m.transposed(solveUpper(upper, half))));
    }

    /** The leading columns decide q. Those past them, which only a wide matrix has, are just multiplied by its transpose. */
    Tensor qr() {
        Tensor a = op.operand(0);
        Tensor q = factor(0);
        int columns = a.rank() - 1;
        Dim lead = q.dim(columns);
        Dim rest = a.dim(columns).minus(lead);
        Tensor ofR = adjoint(1);
        if (rest.is(0)) {
            return tallQr(factor(1), adjoint(0), ofR);
        }
        Tensor ofRest = out.range(ofR, columns, lead, rest);
        Tensor ofLead = tallQr(
                out.range(factor(1), columns, Dim.ZERO, lead),
                m.plus(adjoint(0), m.product(out.range(a, columns, lead, rest), m.transposed(ofRest))),
                out.range(ofR, columns, Dim.ZERO, lead));
        return m.plus(
                out.padded(ofLead, columns, Dim.ZERO, a.dim(columns), 0),
                out.padded(m.product(q, ofRest), columns, lead, a.dim(columns), 0));
    }

    private Tensor tallQr(Tensor r, Tensor ofQ, Tensor ofR) {
        Tensor q = factor(0);
        Tensor inner = m.minus(m.product(r, m.transposed(ofR)), m.product(m.transposed(ofQ), q));
        Tensor mirrored = m.where(GE, inner, m.transposed(inner));
        return m.transposed(solveUpper(r, m.transposed(m.plus(ofQ, m.product(q, mirrored)))));
    }

    Tensor eigh() {
        Tensor vectors = factor(1);
        Tensor inner = out.apply(STRONG_MUL, vectors, m.asRow(adjoint(0)));
        if (backward.hasAdjoint(vectors)) {
            inner = m.plus(
                    inner, m.product(vectors, overGaps(m.product(m.transposed(vectors), adjoint(1)), SUB, factor(0))));
        }
        return m.symmetric(m.product(inner, m.transposed(vectors)));
    }

    Tensor svd() {
        Tensor u = factor(0);
        Tensor v = m.transposed(factor(2));
        Tensor sum = m.product(out.apply(STRONG_MUL, u, m.asRow(adjoint(1))), factor(2));
        if (backward.hasAdjoint(u)) {
            sum = m.plus(sum, m.product(turning(u, adjoint(0)), factor(2)));
        }
        if (backward.hasAdjoint(factor(2))) {
            sum = m.plus(sum, m.product(u, m.transposed(turning(v, m.transposed(adjoint(2))))));
        }
        return sum;
    }

    /** What the singular vectors of one side contribute: by turning among themselves, and out of the space that they span. */
    private Tensor turning(Tensor vectors, Tensor g) {
        Tensor values = factor(1);
        Tensor within = m.product(m.transposed(vectors), g);
        Tensor weighed = overGaps(overGaps(within, SUB, values), ADD, values);
        Tensor among =
                m.product(vectors, out.apply(STRONG_MUL, m.plus(weighed, m.transposed(weighed)), m.asRow(values)));
        return vectors.shape().equals(within.shape())
                ? among
                : m.plus(among, out.apply(STRONG_DIV, m.minus(g, m.product(vectors, within)), m.asRow(values)));
    }

    /** Divides element (i, j) by the difference or the sum of values j and i, and clears the diagonal. */
    private Tensor overGaps(Tensor a, ScalarFunction gap, Tensor values) {
        Tensor gaps = m.where(NE, out.apply(gap, m.asRow(values), m.asColumn(values)), out.number(1));
        return out.apply(STRONG_DIV, m.where(NE, a, out.number(0)), gaps);
    }
}
