package org.mg.interpreter;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.mg.dsl.util.Each;

/** The factors of a matrix, by the plainest stable methods. The runtime uses other ones, so each checks the other. */
final class Decompositions {
    private static final int MAX_SWEEPS = 60;

    private Decompositions() {}

    /** With its fault. */
    static List<Node> cholesky(Node symmetric) {
        double[][] l = Grids.of(symmetric);
        for (int i = 0; i < l.length; i++) {
            for (int j = 0; j <= i; j++) {
                for (int k = 0; k < j; k++) {
                    l[i][j] -= l[i][k] * l[j][k];
                }
                l[i][j] = i == j ? Math.sqrt(l[i][j]) : l[i][j] / l[j][j];
            }
        }
        return List.of(
                Grids.node(l.length, l.length, (i, j) -> j <= i ? l[i][j] : 0),
                Elimination.fault(l.length, j -> !(l[j][j] > 0)));
    }

    /** By Givens rotations, each of which clears one element. */
    static List<Node> qr(Node a) {
        double[][] r = Grids.of(a);
        double[][] turned = Grids.identity(r.length);
        long columns = a.shape()[1];
        int thin = (int) Math.min(r.length, columns);
        for (int j = 0; j < thin; j++) {
            for (int i = j + 1; i < r.length; i++) {
                double length = Math.hypot(r[j][j], r[i][j]);
                if (length != 0) {
                    rotate(j, i, r[j][j] / length, r[i][j] / length, r, turned);
                }
            }
            double sign = r[j][j] < 0 ? -1 : 1;
            Grids.divide(r[j], sign);
            Grids.divide(turned[j], sign);
        }
        return List.of(
                Grids.node(r.length, thin, (i, j) -> turned[j][i]),
                Grids.node(thin, columns, (i, j) -> j >= i ? r[i][j] : 0));
    }

    /** By Jacobi's rotations of rows and columns. */
    static List<Node> eigh(Node symmetric) {
        double[][] a = Grids.of(symmetric);
        int n = a.length;
        double[][] vectors = Grids.identity(n);
        sweep(n, (p, q) -> {
            boolean turns = Math.abs(a[p][q]) > 0x1p-54 * (Math.abs(a[p][p]) + Math.abs(a[q][q]));
            if (turns) {
                double t = tangent((a[p][p] - a[q][q]) / (2 * a[p][q]));
                double c = 1 / Math.hypot(1, t);
                rotate(p, q, c, c * t, a, vectors);
                for (double[] row : a) {
                    double first = row[p];
                    row[p] = c * first + c * t * row[q];
                    row[q] = c * row[q] - c * t * first;
                }
                a[p][q] = 0;
                a[q][p] = 0;
            }
            return turns;
        });
        double[] values = IntStream.range(0, n).mapToDouble(i -> a[i][i]).toArray();
        int[] order = Algorithms.order(values);
        Arrays.stream(vectors).forEach(vector -> Grids.divide(vector, leadingSign(vector)));
        return nanUnlessFinite(
                symmetric,
                List.of(
                        Primitives.pick(Grids.vector(values), order, new long[] {n}),
                        Grids.node(n, n, (i, j) -> vectors[order[j]][i])));
    }

    /** By one-sided Jacobi: the rows, or the columns if those are fewer, are turned until they are orthogonal. */
    static List<Node> svd(Node a) {
        int m = (int) a.shape()[0];
        int n = (int) a.shape()[1];
        int thin = Math.min(m, n);
        double scale = Math.max(
                Double.MIN_NORMAL, Arrays.stream(a.data()).map(Math::abs).max().orElse(0));
        double[][] lines =
                Grids.tabulate(thin, Math.max(m, n), (i, j) -> a.data()[m <= n ? i * n + j : j * n + i] / scale);
        double[][] turned = Grids.identity(thin);
        sweep(thin, (p, q) -> {
            double ofP = Grids.dot(lines[p], lines[p]);
            double ofQ = Grids.dot(lines[q], lines[q]);
            double shared = Grids.dot(lines[p], lines[q]);
            boolean turns = Math.abs(shared) > 0x1p-52 * Math.sqrt(ofP) * Math.sqrt(ofQ);
            if (turns) {
                double t = tangent((ofP - ofQ) / (2 * shared));
                rotate(p, q, 1 / Math.hypot(1, t), t / Math.hypot(1, t), lines, turned);
            }
            return turns;
        });
        double[] lengths = Arrays.stream(lines).mapToDouble(Grids::length).toArray();
        int[] order =
                Algorithms.order(Arrays.stream(lengths).map(length -> -length).toArray());
        // QR makes unit vectors of them, and finds a direction for each that has vanished.
        double[][] units = Grids.of(qr(Grids.node(Math.max(m, n), thin, (i, j) -> lines[order[j]][i]))
                .getFirst());
        Grids.Element ofLong = (i, j) -> units[j][i];
        Grids.Element ofShort = (i, j) -> turned[order[i]][j];
        double[][] left = Grids.tabulate(thin, m, m <= n ? ofShort : ofLong);
        Grids.Element right = m <= n ? ofLong : ofShort;
        double[] signs =
                Arrays.stream(left).mapToDouble(Decompositions::leadingSign).toArray();
        return nanUnlessFinite(
                a,
                List.of(
                        Grids.node(m, thin, (i, j) -> signs[j] * left[j][i]),
                        Primitives.tabulate(new long[] {thin}, i -> scale * lengths[order[i]]),
                        Grids.node(thin, n, (i, j) -> signs[i] * right.at(i, j))));
    }

    private static List<Node> nanUnlessFinite(Node a, List<Node> factors) {
        return Arrays.stream(a.data()).allMatch(Double::isFinite)
                ? factors
                : Each.map(factors, factor -> Primitives.tabulate(factor.shape(), _ -> Double.NaN));
    }

    /** Of the first element that is the greatest in magnitude, to within rounding. */
    private static double leadingSign(double[] vector) {
        double greatest = Arrays.stream(vector).map(Math::abs).max().orElse(0);
        return Math.copySign(
                1,
                Arrays.stream(vector)
                        .filter(x -> Math.abs(x) >= greatest * (1 - 1e-12))
                        .findFirst()
                        .orElse(1));
    }

    /** Visits every pair, again and again, until none needs turning. */
    private static void sweep(int count, BiPredicate<Integer, Integer> turns) {
        boolean changed = true;
        for (int sweep = 0; sweep < MAX_SWEEPS && changed; sweep++) {
            changed = false;
            for (int p = 0; p < count; p++) {
                for (int q = p + 1; q < count; q++) {
                    changed |= turns.test(p, q);
                }
            }
        }
    }

    /** Of the smaller angle whose double has this cotangent. */
    private static double tangent(double cotangent) {
        return Math.copySign(1, cotangent) / (Math.abs(cotangent) + Math.hypot(1, cotangent));
    }

    private static void rotate(int p, int q, double cosine, double sine, double[][]... matrices) {
        for (double[][] rows : matrices) {
            double[] first = rows[p].clone();
            Arrays.setAll(rows[p], i -> cosine * first[i] + sine * rows[q][i]);
            Arrays.setAll(rows[q], i -> cosine * rows[q][i] - sine * first[i]);
        }
    }
}
