package org.mg.interpreter;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.STRONG_DIV;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.dsl.program.ScalarFunction;

/**
 * The functions of one matrix, with their derivatives. The compiler has formulas for cotangents. Here each has its
 * forward derivative instead, which is linear in the change of the matrix, and that is transposed by differentiating it.
 */
record LinearAlgebra(Sums.Method sums) {
    private static final Node ZERO = Node.number(0);

    /** The changes of the results, given those results and a change of the matrix. */
    private interface Tangents {
        List<Node> of(List<Node> results, Node change);
    }

    /** The values as nodes that depend on the matrix. One that has no tangent, as a fault has none, stays a constant. */
    private List<Node> derived(Node a, List<Node> values, int differentiable, Tangents tangents) {
        List<Node> results = new ArrayList<>(values);
        IntStream.range(0, differentiable)
                .forEach(i -> results.set(
                        i, Node.of(values.get(i).shape(), values.get(i).data(), List.of(edge(a, g -> {
                            Node change = Primitives.tabulate(a.shape(), _ -> 0).watched();
                            return inner(g, tangents.of(results, change).get(i))
                                    .gradients(List.of(change), sums)
                                    .getFirst();
                        })))));
        return results;
    }

    /** A cotangent of all zeros gives no NaN. */
    private static Node.Edge edge(Node operand, UnaryOperator<Node> pullBack) {
        return new Node.Edge(operand, (g, _, _) -> {
            Node back = pullBack.apply(g);
            return Arrays.stream(g.data()).allMatch(x -> x == 0)
                    ? Scalars.apply(WHERE, Scalars.apply(EQ, back, back), back, ZERO)
                    : back;
        });
    }

    Node solve(Node a, Node b) {
        return solution(a, b, new Elimination(Grids.of(a)).solved(Grids.of(b)), g -> solve(transposed(a), g));
    }

    /** With its fault. */
    List<Node> triangular(Node a, Node b, boolean isLower) {
        double[][] grid = Grids.of(a);
        return List.of(
                substituted(kept(a, (i, j) -> (isLower ? j <= i : i <= j) ? 1 : 0), b, isLower),
                Elimination.fault(grid.length, j -> grid[j][j] == 0));
    }

    private Node substituted(Node a, Node b, boolean isLower) {
        return solution(
                a,
                b,
                Elimination.substituted(Grids.of(a), isLower, Grids.of(b)),
                g -> triangular(transposed(a), g, !isLower).getFirst());
    }

    private Node solution(Node a, Node b, double[][] x, UnaryOperator<Node> solveTransposed) {
        Node.Edge ofSides = edge(b, solveTransposed);
        return Node.of(
                b.shape(),
                Arrays.stream(x).flatMapToDouble(Arrays::stream).toArray(),
                List.of(
                        ofSides,
                        new Node.Edge(
                                a,
                                (g, result, method) -> product(
                                        Scalars.apply(NEG, ofSides.pullBack().apply(g, result, method)),
                                        transposed(result)))));
    }

    Node determinant(Node a) {
        // In logarithms only where the plain product leaves the range on its way.
        Elimination factors = new Elimination(Grids.of(a));
        double plain = factors.signedPivots().reduce(1, (x, y) -> x * y);
        double value = Double.isFinite(plain) && plain != 0
                ? plain
                : factors.signedPivots()
                        .map(Math::signum)
                        .reduce(Math.exp(logDeterminant(a).data()[0]), (x, y) -> x * y);
        return derived(
                        a,
                        List.of(Node.number(value)),
                        1,
                        (results, change) -> List.of(
                                value == 0
                                        ? inner(cofactors(a), change)
                                        : Scalars.apply(MUL, results.getFirst(), trace(solve(a, change)))))
                .getFirst();
    }

    /** By their definition, since a singular matrix has no inverse to get them from. */
    private Node cofactors(Node a) {
        int n = (int) a.shape()[0];
        List<Node> minors = IntStream.range(0, n * n)
                .mapToObj(at -> Scalars.apply(
                        MUL,
                        Node.number((at / n + at % n) % 2 == 0 ? 1 : -1),
                        determinant(Primitives.pick(
                                a,
                                IntStream.range(0, n * n)
                                        .filter(i -> i / n != at / n && i % n != at % n)
                                        .toArray(),
                                new long[] {n - 1, n - 1}))))
                .toList();
        return Primitives.reshape(Primitives.join(minors), a.shape());
    }

    Node logDeterminant(Node a) {
        double value = new Elimination(Grids.of(a))
                .signedPivots()
                .map(pivot -> StrictMath.log(Math.abs(pivot)))
                .sum();
        return derived(a, List.of(Node.number(value)), 1, (_, change) -> List.of(trace(solve(a, change))))
                .getFirst();
    }

    List<Node> cholesky(Node given) {
        Node a = symmetric(given);
        return derived(a, Decompositions.cholesky(a), 1, (results, change) -> {
            Node l = results.getFirst();
            Node both = triangular(l, transposed(triangular(l, change, true).getFirst()), true)
                    .getFirst();
            return List.of(product(l, weighed(both, (i, j) -> j < i ? 1 : j == i ? 0.5 : 0)));
        });
    }

    /** The leading square of r and the leading columns of the change say how q turns. */
    List<Node> qr(Node a) {
        return derived(a, Decompositions.qr(a), 2, (results, change) -> {
            Node q = results.getFirst();
            Node r = results.getLast();
            Node lead = Grids.node(a.shape()[1], r.shape()[0], (i, j) -> i == j ? 1 : 0);
            Node divided = transposed(triangular(transposed(product(r, lead)), transposed(product(change, lead)), true)
                    .getFirst());
            Node within = product(transposed(q), divided);
            Node below = kept(within, (i, j) -> j < i ? 1 : 0);
            Node turn = Scalars.apply(SUB, below, transposed(below));
            return List.of(
                    Scalars.apply(ADD, divided, product(q, Scalars.apply(SUB, turn, within))),
                    Scalars.apply(SUB, product(transposed(q), change), product(turn, r)));
        });
    }

    List<Node> eigh(Node given) {
        Node a = symmetric(given);
        return derived(a, Decompositions.eigh(a), 2, (results, change) -> {
            Node vectors = results.getLast();
            Node within = product(transposed(vectors), product(change, vectors));
            return List.of(diagonal(within), product(vectors, overGaps(within, results.getFirst())));
        });
    }

    List<Node> svd(Node a) {
        return derived(a, Decompositions.svd(a), 3, (results, change) -> {
            Node u = results.getFirst();
            Node s = results.get(1);
            Node v = transposed(results.getLast());
            return List.of(
                    turned(u, s, product(change, v)),
                    diagonal(product(transposed(u), product(change, v))),
                    transposed(turned(v, s, product(transposed(change), u))));
        });
    }

    /** The change of one side's singular vectors, given that of the matrix times the other side's. */
    private Node turned(Node vectors, Node values, Node pushed) {
        Node within = product(transposed(vectors), pushed);
        Node scaled = Scalars.apply(STRONG_MUL, within, asRows(values, within));
        Node among = product(
                vectors, overGaps(Scalars.apply(ADD, scaled, transposed(scaled)), Scalars.apply(MUL, values, values)));
        Node outside = Scalars.apply(SUB, pushed, product(vectors, within));
        return Arrays.equals(vectors.shape(), within.shape())
                ? among
                : Scalars.apply(ADD, among, Scalars.apply(STRONG_DIV, outside, asRows(values, outside)));
    }

    /** The value is computed from the factors. The derivative is that of the pseudoinverse's product with b. */
    Node leastSquares(Node a, Node b) {
        List<Node> svd = Decompositions.svd(a);
        double[] s = svd.get(1).data();
        double cutoff = Math.ulp(1.0) * (double) Longs.max(a.shape()) * (s.length == 0 ? 0 : s[0]);
        Node shrunk = weighed(transposed(svd.getLast()), (_, j) -> s[j] <= cutoff ? 0 : 1 / s[j]);
        Node inverse = derived(a, List.of(plainProduct(shrunk, transposed(svd.getFirst()))), 1, (results, change) -> {
                    Node p = results.getFirst();
                    Node pushed = product(product(p, transposed(p)), transposed(change));
                    Node pulled = product(transposed(change), product(transposed(p), p));
                    return List.of(Scalars.apply(
                            SUB,
                            Scalars.apply(ADD, pushed, pulled),
                            Scalars.apply(
                                    ADD,
                                    product(product(pushed, a), p),
                                    product(p, Scalars.apply(ADD, product(a, pulled), product(change, p))))));
                })
                .getFirst();
        Node x = plainProduct(shrunk, plainProduct(transposed(svd.getFirst()), b.detached()));
        return Node.of(x.shape(), x.data(), List.of(new Node.Edge(product(inverse, b), (g, _, _) -> g)));
    }

    private Node product(Node a, Node b) {
        return product(a, b, STRONG_MUL);
    }

    private Node plainProduct(Node a, Node b) {
        return product(a, b, MUL);
    }

    private Node product(Node a, Node b, ScalarFunction times) {
        return Primitives.einsum(
                new long[] {a.shape()[0], a.shape()[1], b.shape()[1]},
                List.of(a, b),
                List.of(List.of(0, 1), List.of(1, 2)),
                List.of(0, 2),
                new Primitives.Arithmetic(0, times, sums));
    }

    private Node inner(Node a, Node b) {
        return total(Scalars.apply(STRONG_MUL, a, b));
    }

    private Node trace(Node a) {
        return total(diagonal(a));
    }

    private Node total(Node a) {
        return Primitives.sumInto(a, new int[a.data().length], new long[0], sums);
    }

    private static Node transposed(Node a) {
        long[] shape = {a.shape()[1], a.shape()[0]};
        return Primitives.pick(a, Points.map(shape, point -> (int) (point[1] * shape[0] + point[0])), shape);
    }

    private static Node diagonal(Node a) {
        long[] shape = {a.shape()[0]};
        return Primitives.pick(a, Points.map(shape, point -> (int) (point[0] * (shape[0] + 1))), shape);
    }

    private static Node symmetric(Node a) {
        return Scalars.apply(
                ADD, Scalars.apply(MUL, a, Node.number(0.5)), Scalars.apply(MUL, transposed(a), Node.number(0.5)));
    }

    private static Node asRows(Node vector, Node like) {
        return Primitives.pick(vector, Points.map(like.shape(), point -> (int) point[1]), like.shape());
    }

    private static Node kept(Node a, Grids.Element mask) {
        return Scalars.apply(WHERE, Grids.node(a.shape()[0], a.shape()[1], mask), a, ZERO);
    }

    private static Node weighed(Node a, Grids.Element weights) {
        return Scalars.apply(STRONG_MUL, a, Grids.node(a.shape()[0], a.shape()[1], weights));
    }

    /** Element (i, j) over value j less value i, and 0 on the diagonal. */
    private static Node overGaps(Node a, Node values) {
        Node rows = asRows(values, a);
        Node gaps = Scalars.apply(
                ADD,
                Scalars.apply(SUB, rows, transposed(rows)),
                Grids.node(a.shape()[0], a.shape()[1], (i, j) -> i == j ? 1 : 0));
        return kept(Scalars.apply(STRONG_DIV, a, gaps), (i, j) -> i == j ? 0 : 1);
    }
}
