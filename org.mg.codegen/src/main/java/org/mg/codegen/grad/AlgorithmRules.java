package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.GE;
import static org.mg.dsl.program.ScalarFunction.LE;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/**
 * The derivatives of each {@link Algorithm}, in closed form. They use only algorithms and ops that have derivatives
 * themselves, so they hold to any order.
 */
record AlgorithmRules(Backward backward, Builder out, Op op, Algorithm algorithm) {
    void pullBack() {
        Tensor first = op.operand(0);
        Tensor g = backward.adjoint(result(0));
        int last = first.rank() - 1;
        switch (algorithm) {
            case CUMSUM -> backward.add(first, () -> reversed(run(Algorithm.CUMSUM, reversed(g))));
            case CUMPROD ->
                backward.add(first, () -> out.apply(STRONG_MUL, carriedBack(first, g), delayed(result(0), 1)));
            case RECURRENCE -> {
                Tensor total = carriedBack(first, g);
                backward.add(first, () -> out.apply(STRONG_MUL, total, delayed(result(0), 0)));
                backward.add(op.operand(1), () -> total);
            }
            case SORT ->
                backward.update(
                        first,
                        sum -> out.add(new OpKind.Scatter(last), sum.shape(), sum, run(Algorithm.ARGSORT, first), g));
            // Swapping the real and imaginary parts on both sides conjugates the transform, which is its adjoint.
            case FFT ->
                backward.add(
                        op.operands(),
                        out.run(Algorithm.FFT, List.of(backward.adjoint(result(1)), g))
                                .reversed());
            case SOLVE, SOLVE_TRANSPOSED, SOLVE_LOWER, SOLVE_UPPER -> solve(g);
            case LSTSQ -> leastSquares(g);
            case DET ->
                add(
                        first,
                        () -> scaled(
                                g, out.run(Algorithm.COFACTORS, op.operands()).getFirst()));
            case LOGDET -> add(first, () -> scaled(g, inverseTransposed()));
            case COFACTORS -> add(first, () -> cofactors(g));
            case CHOLESKY -> add(first, new FactorRules(backward, op)::cholesky);
            case QR -> add(first, new FactorRules(backward, op)::qr);
            case EIGH -> add(first, new FactorRules(backward, op)::eigh);
            case SVD -> add(first, new FactorRules(backward, op)::svd);
            case ARGSORT, LU -> throw new IllegalArgumentException(algorithm + " passes no gradient");
        }
    }

    private Tensor result(int index) {
        return op.results().get(index);
    }

    private Tensor run(Algorithm other, Tensor... operands) {
        return out.run(other, List.of(operands)).getFirst();
    }

    /** Where all the adjoints of one matrix of a batch are 0, so is its contribution, even if that matrix holds a NaN. */
    private void add(Tensor operand, Supplier<Tensor> contribution) {
        backward.add(operand, () -> {
            int batch = operand.rank() - 2;
            Tensor used = out.number(0);
            for (Tensor result : op.results()) {
                if (backward.hasAdjoint(result)) {
                    Tensor count = out.reduce(
                            Reduction.SUM,
                            result.shape().axes().subList(batch, result.rank()),
                            out.apply(NE, backward.adjoint(result), out.number(0)));
                    used = out.apply(
                            ADD,
                            used,
                            new Matrices(out)
                                    .spread(out.reshape(count, result.shape().take(batch)), operand.rank()));
                }
            }
            // Only a NaN is replaced, since the contribution's own derivative by a zero adjoint is not 0.
            Tensor term = contribution.get();
            return out.apply(WHERE, out.apply(ADD, used, out.apply(EQ, term, term)), term, out.number(0));
        });
    }

    private Tensor reversed(Tensor a) {
        int last = a.rank() - 1;
        Index.Affine backwards =
                new Index.Affine(List.of(new Index.Term(last, -1)), a.dim(last).minus(Dim.ONE));
        return out.view(a, Each.with(Index.Affine.along(a.shape().axes()), last, backwards), a.shape());
    }

    /** With each element one place later, and this value first. */
    private Tensor delayed(Tensor a, double value) {
        int last = a.rank() - 1;
        return out.range(out.padded(a, last, Dim.ONE, a.dim(last).plus(Dim.ONE), value), last, Dim.ZERO, a.dim(last));
    }

    /** {@code total[i] = g[i] + factors[i + 1] * total[i + 1]} */
    private Tensor carriedBack(Tensor factors, Tensor g) {
        return reversed(run(Algorithm.RECURRENCE, delayed(reversed(factors), 0), reversed(g)));
    }

    /** The right sides get the solution of the transposed system, and the matrix minus its product with ours. */
    private void solve(Tensor g) {
        Matrices m = new Matrices(out);
        Tensor a = op.operand(0);
        Tensor back = switch (algorithm) {
            case SOLVE_LOWER -> run(Algorithm.SOLVE_UPPER, m.transposed(a), g);
            case SOLVE_UPPER -> run(Algorithm.SOLVE_LOWER, m.transposed(a), g);
            case SOLVE -> withFactors(Algorithm.SOLVE_TRANSPOSED, g);
            default -> withFactors(Algorithm.SOLVE, g);
        };
        add(op.operands().getLast(), () -> back);
        add(a, () -> {
            Tensor whole = m.product(out.apply(NEG, back), m.transposed(result(0)));
            return switch (algorithm) {
                case SOLVE_LOWER -> m.where(GE, whole, out.number(0));
                case SOLVE_UPPER -> m.where(LE, whole, out.number(0));
                case SOLVE -> whole;
                default -> m.transposed(whole);
            };
        });
    }

    /** Another solver, with the matrix and the factors that this op has. */
    private Tensor withFactors(Algorithm solver, Tensor sides) {
        return run(solver, op.operand(0), op.operand(1), op.operand(2), sides);
    }

    private Tensor inverseTransposed() {
        Tensor a = op.operand(0);
        return withFactors(Algorithm.SOLVE_TRANSPOSED, out.broadcast(new Matrices(out).mask(EQ, a), a.shape()));
    }

    private Tensor scaled(Tensor perMatrix, Tensor matrices) {
        return out.apply(STRONG_MUL, new Matrices(out).spread(perMatrix, matrices.rank()), matrices);
    }

    /** From {@code det(a)} times the transposed inverse, so only for a matrix that has one. */
    private Tensor cofactors(Tensor g) {
        Matrices m = new Matrices(out);
        Tensor inverse = inverseTransposed();
        Tensor weight = out.reduce(Reduction.SUM, List.of(g.rank() - 2, g.rank() - 1), out.apply(MUL, g, result(0)));
        return m.minus(out.apply(MUL, weight, inverse), m.product(m.product(result(0), m.transposed(g)), inverse));
    }

    /** Golub and Pereyra's derivative of the pseudoinverse, which holds while the rank stays the same. */
    private void leastSquares(Tensor g) {
        Matrices m = new Matrices(out);
        Tensor a = op.operand(0);
        Tensor b = op.operands().getLast();
        Tensor x = result(0);
        UnaryOperator<Tensor> ofTransposed = sides -> run(
                Algorithm.LSTSQ,
                m.transposed(a),
                m.transposed(op.operand(3)),
                op.operand(2),
                m.transposed(op.operand(1)),
                sides);
        Tensor back = ofTransposed.apply(g);
        add(b, () -> back);
        add(a, () -> {
            Tensor again = run(Algorithm.LSTSQ, a, op.operand(1), op.operand(2), op.operand(3), back);
            Tensor ofResidual = m.product(m.minus(b, m.product(a, x)), m.transposed(again));
            Tensor ofNullSpace =
                    m.product(ofTransposed.apply(x), m.transposed(m.minus(g, m.product(m.transposed(a), back))));
            return m.minus(m.plus(ofResidual, ofNullSpace), m.product(back, m.transposed(x)));
        });
    }
}
