package org.mg.dsl.check.builtins;

import java.util.List;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Linear systems and factorisations. The matrices are the last two axes, and any axes before those are a batch. */
final class MatrixBuiltins {
    static final List<Builtin> ALL = List.of(
            Builtin.of("solve(a, b)", """
                    The `x` for which `a @ x` is `b`, by LU with pivoting. It fails if `a` is singular.

                    Example: `solve([[2, 1], [1, 3]], [[3], [4]])` gives `[[1], [1]]`.""", call -> solve(call, square(call))),
            Builtin.of("solve_lower(a, b)", """
                    `solve` with the lower triangle of `a` alone.

                    Example: `solve_lower([[2, 0], [1, 1]], [[4], [3]])` gives `[[2], [1]]`.""", call -> triangular(call, Algorithm.SOLVE_LOWER)),
            Builtin.of("solve_upper(a, b)", """
                    `solve` with the upper triangle of `a` alone.

                    Example: `solve_upper([[1, 1], [0, 2]], [[3], [4]])` gives `[[1], [2]]`.""", call -> triangular(call, Algorithm.SOLVE_UPPER)),
            Builtin.of("lstsq(a, b)", """
                    The `x` that brings `a @ x` closest to `b`, and of several such the shortest.

                    Example: `lstsq([[1], [1]], [[2], [4]])` gives `[[3]]`.""", MatrixBuiltins::leastSquares),
            Builtin.of("inverse(a)", """
                    The inverse matrix. It fails if `a` is singular. `solve` is faster and more accurate than a product with this.

                    Example: `inverse([[1, 1], [0, 2]])` gives `[[1, -0.5], [0, 0.5]]`.""", MatrixBuiltins::inverse),
            Builtin.of(
                    "det(a)",
                    "The determinant, without the last two axes.\n\nExample: `det([[1, 2], [3, 4]])` gives `-2`.",
                    call -> determinant(call, Algorithm.DET)),
            Builtin.of("logdet(a)", """
                    The logarithm of the determinant's magnitude, which stays in range where that does not.

                    Example: `logdet(10 * eye(400))` gives `921.034`.""", call -> determinant(call, Algorithm.LOGDET)),
            Builtin.of(
                    "cholesky(a)",
                    """
                    The lower triangular `l` for which `l @ transpose(l)` is `(a + transpose(a)) / 2`. It fails unless that is positive definite.

                    Example: `cholesky([[4, 2], [2, 10]])` gives `[[2, 0], [1, 3]]`.""",
                    call -> checked(call, Algorithm.CHOLESKY, List.of(square(call)))
                            .getFirst()),
            Builtin.withResults("qr(a)", """
                    `q` with orthonormal columns, and upper triangular `r` with no negative on its diagonal, whose product is `a`. Both are thin.

                    Example: `qr([[3], [4]])` gives `[[0.6], [0.8]]` and `[[5]]`.""", call -> factors(call, Algorithm.QR, call.tensor(0, 2))),
            Builtin.withResults("eigh(a)", """
                    The ascending eigenvalues of `(a + transpose(a)) / 2`, and its eigenvectors as columns.

                    Example: `eigh([[3, 0], [0, 1]])` gives `[1, 3]` and `[[0, 1], [1, 0]]`.""", call -> factors(call, Algorithm.EIGH, square(call))),
            Builtin.withResults("svd(a)", """
                    The thin singular value decomposition `u`, `s`, `vt`, with `s` descending: `a` is `u @ diag(s) @ vt`.

                    Example: `svd([[3, 4]])` gives `[[1]]` and `[5]` and `[[0.6, 0.8]]`.""", call -> factors(call, Algorithm.SVD, call.tensor(0, 2))),
            Builtin.of("diag(a)", """
                    Of a vector, the matrix with that diagonal. Of anything higher, the diagonals of its matrices.

                    Example: `diag([1, 2])` gives `[[1, 0], [0, 2]]`.""", MatrixBuiltins::diagonal));

    private MatrixBuiltins() {}

    /** The first argument, with one dimension for both its rows and its columns. */
    private static Variable square(Arguments call) {
        Shape shape = call.tensor(0, 2).shape();
        int rows = shape.rank() - 2;
        Dim size = call.steps()
                .agree(
                        shape.dim(rows),
                        shape.dim(rows + 1),
                        call.span(),
                        () -> Failure.of(
                                "mg." + call.name() + ": the matrix is not square at runtime", "shape ", shape))
                .orElseThrow(() -> {
                    Rejection error = call.mismatch(
                                    call.name() + " needs a square matrix, not shape " + shape, call.operand(0))
                            .tracing(shape.dim(rows), shape.dim(rows + 1));
                    return call.name().equals("solve") ? error.hint("lstsq(a, b) takes any matrix") : error;
                });
        return call.steps().respell(call.operand(0), shape.with(rows, size).with(rows + 1, size));
    }

    private static List<Value> factors(Arguments call, Algorithm algorithm, Variable matrix) {
        return Each.map(call.apply(algorithm, List.of(matrix)), Value.Tensor::new);
    }

    private static Variable solve(Arguments call, Variable matrix) {
        return new RightSides(call).solved(matrix, (a, b) -> solve(call, a, b));
    }

    private static Variable solve(Arguments call, Variable a, Variable b) {
        List<Variable> lu = checked(call, Algorithm.LU, List.of(a));
        return call.apply(Algorithm.SOLVE, List.of(a, lu.get(0), lu.get(1), b)).getFirst();
    }

    private static Variable triangular(Arguments call, Algorithm algorithm) {
        return new RightSides(call)
                .solved(
                        square(call),
                        (a, b) -> checked(call, algorithm, List.of(a, b)).getFirst());
    }

    private static Variable leastSquares(Arguments call) {
        return new RightSides(call).solved(call.tensor(0, 2), (a, b) -> {
            List<Variable> svd = call.apply(Algorithm.SVD, List.of(a));
            return call.apply(Algorithm.LSTSQ, List.of(a, svd.get(0), svd.get(1), svd.get(2), b))
                    .getFirst();
        });
    }

    private static Variable inverse(Arguments call) {
        Variable a = square(call);
        Shape one = a.shape().drop(a.rank() - 2);
        Shape withOnes = a.shape().take(a.rank() - 2).map(_ -> Dim.ONE).concat(one);
        Variable identity = call.compute(new Operation.Reshape(), withOnes, call.compute(new Operation.Eye(), one));
        return solve(call, a, call.compute(new Operation.Broadcast(), a.shape(), identity));
    }

    private static Variable determinant(Arguments call, Algorithm algorithm) {
        Variable a = square(call);
        List<Variable> lu = call.apply(Algorithm.LU, List.of(a));
        return call.apply(algorithm, List.of(a, lu.get(0), lu.get(1))).getFirst();
    }

    /** The algorithm's results, after a check of its fault. */
    private static List<Variable> checked(Arguments call, Algorithm algorithm, List<Variable> operands) {
        List<Variable> results = call.apply(algorithm, operands);
        Variable faults = results.getLast();
        boolean isCholesky = algorithm == Algorithm.CHOLESKY;
        String headline =
                "mg." + call.name() + ": the matrix is " + (isCholesky ? "not positive definite" : "singular");
        Symbol found = Symbol.unknownSize(call.span());
        Dim position = Dim.of(found).minus(Dim.ONE);
        Failure failure = faults.rank() == 0
                ? Failure.of(headline, "its pivot in column ", position, isCholesky ? " is not positive" : " vanishes")
                : Failure.of(headline, "matrix ", position, " of the batch");
        call.steps()
                .add(new Step.ReadSize(
                        found,
                        faults.rank() == 0 ? faults : firstFaulty(call, faults),
                        call.steps().place(call.span())));
        call.steps().require(Condition.equal(Dim.of(found), Dim.ZERO), call.span(), () -> failure);
        return results;
    }

    /** The position of the first matrix with a fault, from 1, or else 0. */
    private static Variable firstFaulty(Arguments call, Variable faults) {
        Dim count = new Sizes(call.steps(), call.span()).count(faults.shape());
        Variable each = call.compute(new Operation.Reshape(), Shape.of(count), faults);
        Variable zero = call.compute(new Operation.Fill(0), Shape.ofSizes(1));
        Variable all = call.compute(new Operation.Concat(0), Shape.of(count.plus(Dim.ONE)), zero, each);
        Variable isFaulty = call.compute(new Operation.Elementwise(ScalarFunction.NE), all.shape(), all, zero);
        Variable first = call.compute(new Operation.ArgReduce(Reduction.MAX, 0), zero.shape(), isFaulty);
        return call.compute(new Operation.Reshape(), Shape.SCALAR, first);
    }

    private static Variable diagonal(Arguments call) {
        Variable a = call.tensor(0, 1);
        if (a.rank() == 1) {
            Shape matrix = a.shape().concat(a.shape());
            return call.compute(
                    new Operation.Elementwise(ScalarFunction.WHERE),
                    matrix,
                    call.compute(new Operation.Eye(), matrix),
                    call.compute(new Operation.Reshape(), matrix.with(0, Dim.ONE), a),
                    call.compute(new Operation.Fill(0), Shape.SCALAR));
        }
        int rows = a.rank() - 2;
        Dim length = new Sizes(call.steps(), call.span()).lesser(a.dim(rows), a.dim(rows + 1));
        Variable square = ShapeBuiltins.range(
                call, ShapeBuiltins.range(call, a, rows, Dim.ZERO, length), rows + 1, Dim.ZERO, length);
        Shape result = square.shape().take(rows + 1);
        return call.compute(
                new Operation.Einsum(List.of(Each.concat(result.axes(), List.of(rows))), result.axes()),
                result,
                square);
    }
}
